using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Cuebake
{
    /// <summary>Works out a condition or a value as it reads it: a bool, a float or a string.</summary>
    internal sealed class Expression
    {
        /// <summary>From the loosest to the tightest.</summary>
        static readonly string[][] Operators =
        {
            new[] { "and", "or", "xor" }, new[] { "==", "!=" }, new[] { "<", "<=", ">", ">=" },
            new[] { "+", "-" }, new[] { "*", "/", "%" },
        };

        static readonly Regex Tokens = new Regex(
            @"\G\s*(""(?:[^""\\]|\\.)*""|[0-9]+(?:\.[0-9]+)?|[$_\p{L}][\p{L}\p{M}\p{N}_.]*|[<>=!]=|\S)",
            RegexOptions.Singleline);

        static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

        /// <summary>The token that comes next, and where it ends. It is empty at the end of the source.</summary>
        public string Token = "";
        public int End;
        public bool IsValid = true;

        readonly string source;
        readonly Dialogue world;

        /// <summary>With no world, the source is only checked.</summary>
        public Expression(string source, int start, Dialogue world)
        {
            this.source = source;
            this.world = world;
            End = start;
            Take();
        }

        public static string ToText(object value)
        {
            if (!(value is float)) return value.ToString();
            double number = (float)value;
            if (number == 0) return "0";
            if (double.IsNaN(number) || double.IsInfinity(number)) return number.ToString(Invariant);
            int places = -(int)Math.Floor(Math.Log10(Math.Abs(number))) - 1;
            while ((float)(Math.Round(number * Math.Pow(10, places)) / Math.Pow(10, places)) != number) places++;
            return places > 0
                ? number.ToString("F" + places, Invariant)
                : (number * Math.Pow(10, places)).ToString("F0", Invariant) + new string('0', -places);
        }

        public static double ToNumber(object value)
        {
            if (!(value is string)) return Convert.ToDouble(value);
            float number;
            return float.TryParse((string)value, NumberStyles.Float, Invariant, out number) ? number : 0;
        }

        public static bool ToBool(object value) =>
            value is string ? ((string)value).Trim().ToLowerInvariant() == "true" : ToNumber(value) != 0;

        /// <summary>A number of any type becomes a float.</summary>
        public static object Narrow(object value) =>
            value is string || value is bool ? value : Convert.ToSingle(value);

        public static string Unquote(string text) =>
            Regex.Replace(text.Substring(1, text.Length - 2), @"\\(.)", "$1", RegexOptions.Singleline);

        public object Read(int level = 0)
        {
            if (level == Operators.Length) return Narrow(Operand());
            object left = Read(level + 1);
            while (Array.IndexOf(Operators[level], Token) >= 0) left = Narrow(Apply(Take(), left, Read(level + 1)));
            return left;
        }

        string Take()
        {
            string taken = Token;
            Match found = Tokens.Match(source, End);
            Token = found.Groups[1].Value;
            End = found.Success ? End + found.Length : source.Length;
            return taken;
        }

        void Expect(string wanted) => IsValid &= Take() == wanted;

        object Operand()
        {
            string first = Take();
            if (first == "-") return -ToNumber(Operand());
            if (first == "not") return !ToBool(Operand());
            if (first == "true" || first == "false") return first == "true";
            if (first == "(")
            {
                object inner = Read();
                Expect(")");
                return inner;
            }
            char lead = first == "" ? ' ' : first[0];
            if (lead >= '0' && lead <= '9') return ToNumber(first);
            if (lead == '"' && first.Length > 1) return Unquote(first);
            if (lead == '$' && first.Length > 1) return world?.Value(first) ?? 0f;
            IsValid &= lead == '_' || char.IsLetter(lead);
            Expect("(");
            var values = new List<object>();
            while (IsValid && Token != ")")
            {
                if (values.Count > 0) Expect(",");
                values.Add(Read());
            }
            Expect(")");
            return world != null && IsValid ? Call(first, values.ToArray()) : 0f;
        }

        static object Apply(string sign, object left, object right)
        {
            if (sign == "+" && (left is string || right is string)) return ToText(left) + ToText(right);
            double a = ToNumber(left), b = ToNumber(right);
            bool isEqual = left is float && right is float ? a == b : left.Equals(right);
            switch (sign)
            {
                case "and": return ToBool(left) && ToBool(right);
                case "or": return ToBool(left) || ToBool(right);
                case "xor": return ToBool(left) != ToBool(right);
                case "==": return isEqual;
                case "!=": return !isEqual;
                case "<": return a < b;
                case "<=": return a <= b;
                case ">": return a > b;
                case ">=": return a >= b;
                case "+": return a + b;
                case "-": return a - b;
                case "*": return a * b;
                case "/": return a / b;
                default: return a % b;
            }
        }

        object Call(string name, object[] values)
        {
            double a = values.Length > 0 ? ToNumber(values[0]) : 0;
            double b = values.Length > 1 ? ToNumber(values[1]) : 0;
            switch (name)
            {
                case "string":
                case "format_invariant": return ToText(values[0]);
                case "number": return a;
                case "bool": return ToBool(values[0]);
                case "min": return Math.Min(a, b);
                case "max": return Math.Max(a, b);
                case "floor": return Math.Floor(a);
                case "ceil": return Math.Ceiling(a);
                case "round": return Math.Round(a);
                case "round_places": return Math.Round(a * Math.Pow(10, b)) / Math.Pow(10, b);
                case "int": return Math.Truncate(a);
                case "decimal": return a - Math.Truncate(a);
                case "inc": return Math.Floor(a) + 1;
                case "dec": return Math.Ceiling(a) - 1;
                case "random": return world.Random();
                case "random_range": return Math.Floor(a + world.Random() * (b - a + 1));
                case "dice": return Math.Floor(1 + world.Random() * a);
                case "random_range_float": return a + world.Random() * (b - a);
                case "visited_count":
                    return world.Value("$visits." + Regex.Replace(ToText(values[0]), @"[^\p{L}\p{M}\p{N}_.]", "_"));
                default:
                    return world.Functions.ContainsKey(name) ? world.Functions[name](values) : world.Value(name + "()");
            }
        }
    }
}
