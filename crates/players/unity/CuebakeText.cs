using System;
using System.Collections.Generic;
using System.Text;
using System.Text.RegularExpressions;

namespace Cuebake
{
    /// <summary>Fills in a line's {expressions}, and acts on its [markup].</summary>
    internal static class Text
    {
        static readonly Regex Tags = new Regex(
            @"\G\[(?<closes>/)?\s*(?<name>[\p{L}\p{M}\p{N}_]*)(?<rest>(?:""(?:[^""\\]|\\.)*""|[^""\[\]])*?)(?<alone>/)?\]",
            RegexOptions.Singleline);

        static readonly Regex Attributes = new Regex(
            @"(?<!\S)([^\s=]+)\s*=\s*(?:(""(?:[^""\\]|\\.)*"")|(\S*))", RegexOptions.Singleline);

        public static string FillIn(string text, Dialogue world)
        {
            var filled = new StringBuilder();
            for (int at = 0; at < text.Length;)
            {
                Expression trial = text[at] == '{' ? new Expression(text, at + 1, null) : null;
                if (trial?.Read() != null && trial.IsValid && trial.Token == "}")
                {
                    filled.Append(Expression.ToText(new Expression(text, at + 1, world).Read()));
                    at = trial.End;
                }
                else filled.Append(Letter(text, ref at, "{}"));
            }
            return filled.ToString();
        }

        public static string ApplyMarkup(string text)
        {
            var plain = new StringBuilder();
            for (int at = 0; at < text.Length;)
            {
                Match tag = Tags.Match(text, at);
                if (!tag.Success || !IsMarkup(text, tag))
                {
                    plain.Append(Letter(text, ref at, "[]"));
                    continue;
                }
                string name = tag.Groups["name"].Value;
                bool followsSpace = at == 0 || text[at - 1] == ' ';
                at += tag.Length;
                if (tag.Groups["closes"].Success) continue;
                if (tag.Groups["alone"].Success)
                {
                    if (name == "select" || name == "plural" || name == "ordinal")
                        plain.Append(Replacement(name, tag.Groups["rest"].Value));
                    else if (followsSpace && at < text.Length && text[at] == ' ') at++;
                }
                else if (name == "nomarkup")
                {
                    string closing = text.Substring(at).Contains("[/nomarkup]") ? "[/nomarkup]" : "[/]";
                    int end = text.IndexOf(closing, at, StringComparison.Ordinal);
                    plain.Append(text, at, end - at);
                    at = end;
                }
            }
            return plain.ToString().Trim();
        }

        /// <summary>Takes one letter, without the backslash that makes a bracket plain.</summary>
        static char Letter(string text, ref int at, string brackets)
        {
            if (text[at] == '\\' && at + 1 < text.Length && brackets.IndexOf(text[at + 1]) >= 0) at++;
            return text[at++];
        }

        static bool IsMarkup(string text, Match tag)
        {
            if (tag.Groups["closes"].Success) return tag.Groups["rest"].Value.Trim() == "";
            string name = tag.Groups["name"].Value, after = text.Substring(tag.Index + tag.Length);
            return name != "" && (tag.Groups["alone"].Success || after.Contains($"[/{name}]") || after.Contains("[/]"));
        }

        static string Replacement(string name, string rest)
        {
            var attributes = new Dictionary<string, string> { { "value", "" }, { "other", "" } };
            foreach (Match found in Attributes.Matches(rest))
            {
                Group quoted = found.Groups[2];
                attributes[found.Groups[1].Value] = quoted.Success ? Expression.Unquote(quoted.Value) : found.Groups[3].Value;
            }
            string value = attributes["value"], key = value;
            double count = Math.Abs(Expression.ToNumber(value));
            double last = Math.Floor(count % 100 / 10) == 1 ? 0 : count % 10;
            if (name == "plural") key = count == 1 ? "one" : "other";
            if (name == "ordinal") key = last == 1 ? "one" : last == 2 ? "two" : last == 3 ? "few" : "other";
            return attributes[attributes.ContainsKey(key) ? key : "other"].Replace("%", value);
        }
    }
}
