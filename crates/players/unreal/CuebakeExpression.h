// Works out a condition or a value as it reads it. Plain C++17 with no exceptions; text is UTF-8.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>
#include <variant>
#include <vector>

namespace Cuebake
{
using Value = std::variant<float, bool, std::string>;

/** What an expression can see. */
struct World
{
	virtual ~World() = default;
	virtual Value Get(const std::string& Name) = 0;
	virtual Value CallGame(const std::string& Name, const std::vector<Value>& Values) = 0;
	virtual double Random() = 0;
};

inline bool IsDigit(char Letter) { return Letter >= '0' && Letter <= '9'; }
inline bool IsSpace(char Letter) { return Letter == ' ' || (Letter >= '\t' && Letter <= '\r'); }

/** Each byte of a character beyond ASCII counts as a letter. */
inline bool IsLetter(char Letter)
{
	return Letter == '_' || (Letter & 0x80) || ((Letter | 0x20) >= 'a' && (Letter | 0x20) <= 'z');
}

inline std::string Trim(const std::string& Text)
{
	const auto First = std::find_if_not(Text.begin(), Text.end(), IsSpace);
	return First == Text.end() ? "" : std::string(First, std::find_if_not(Text.rbegin(), Text.rend(), IsSpace).base());
}

/** Reads the string in quotation marks at At, and moves past it. False if it has no end. */
inline bool ReadQuoted(const std::string& Text, size_t& At, std::string& Content)
{
	Content.clear();
	for (size_t Index = At + 1; Index < Text.size(); Content += Text[Index++])
	{
		if (Text[Index] == '"')
		{
			At = Index + 1;
			return true;
		}
		Index += Text[Index] == '\\';
	}
	return false;
}

inline std::string ToText(const Value& Given)
{
	if (const auto* Text = std::get_if<std::string>(&Given)) return *Text;
	if (const auto* Truth = std::get_if<bool>(&Given)) return *Truth ? "True" : "False";
	const double Number = *std::get_if<float>(&Given);
	if (Number == 0) return "0";
	if (!std::isfinite(Number)) return std::isnan(Number) ? "NaN" : Number > 0 ? "Infinity" : "-Infinity";
	int Places = -static_cast<int>(std::floor(std::log10(std::abs(Number)))) - 1;
	const auto Digits = [&] { return std::round(Number * std::pow(10.0, Places)); };
	while (static_cast<float>(Digits() / std::pow(10.0, Places)) != Number) ++Places;
	std::string Text = std::to_string(static_cast<long long>(std::abs(Digits())));
	if (Places > 0) Text.insert(0, std::max(0, Places + 1 - static_cast<int>(Text.size())), '0');
	if (Places > 0) Text.insert(Text.size() - Places, ".");
	return (Number < 0 ? "-" : "") + Text + std::string(std::max(0, -Places), '0');
}

inline double ToNumber(const Value& Given)
{
	if (const auto* Number = std::get_if<float>(&Given)) return *Number;
	if (const auto* Truth = std::get_if<bool>(&Given)) return *Truth;
	const std::string Text = Trim(ToText(Given));
	char* End = nullptr;
	const float Number = std::strtof(Text.c_str(), &End);
	return *End == '\0' && Text.find_first_not_of("0123456789+-.eE") == Text.npos ? Number : 0;
}

inline bool ToBool(const Value& Given)
{
	if (!std::holds_alternative<std::string>(Given)) return ToNumber(Given) != 0;
	std::string Text = Trim(ToText(Given));
	for (char& Letter : Text) Letter |= 0x20;
	return Text == "true";
}

class Expression
{
public:
	/** The token that comes next, and where it ends. It is empty at the end of the source. */
	std::string Token;
	size_t End;
	bool bIsValid = true;

	/** With no world, the source is only checked. */
	Expression(const std::string& InSource, size_t Start, World* InWorld) : End(Start), Source(InSource), Seen(InWorld)
	{
		Take();
	}

	Value Read(size_t Level = 0)
	{
		static const std::vector<std::vector<std::string>> LoosestFirst = {
			{"and", "or", "xor"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"}};
		if (Level == LoosestFirst.size()) return Operand();
		Value Left = Read(Level + 1);
		while (std::count(LoosestFirst[Level].begin(), LoosestFirst[Level].end(), Token))
		{
			const std::string Sign = Take();
			Left = Apply(Sign, Left, Read(Level + 1));
		}
		return Left;
	}

private:
	const std::string& Source;
	World* Seen;

	static Value Narrow(double Number) { return static_cast<float>(Number); }

	std::string Take()
	{
		const std::string Taken = Token;
		while (IsSpace(Source[End])) ++End;
		const size_t Start = End;
		const char Lead = Source[Start];
		std::string Content;
		if (Start < Source.size() && !(Lead == '"' && ReadQuoted(Source, End, Content))) ++End;
		if (IsDigit(Lead))
		{
			while (IsDigit(Source[End]) || (Source[End] == '.' && IsDigit(Source[End + 1]))) ++End;
		}
		else if (Lead == '$' || IsLetter(Lead))
		{
			while (IsLetter(Source[End]) || IsDigit(Source[End]) || Source[End] == '.') ++End;
		}
		else if (Lead == '<' || Lead == '>' || Lead == '=' || Lead == '!')
		{
			End += Source[End] == '=';
		}
		Token = Source.substr(Start, End - Start);
		return Taken;
	}

	void Expect(const char* Wanted) { bIsValid &= Take() == Wanted; }

	Value Operand()
	{
		const std::string First = Take();
		if (First == "-") return Narrow(-ToNumber(Operand()));
		if (First == "not") return !ToBool(Operand());
		if (First == "true" || First == "false") return First == "true";
		if (First == "(")
		{
			const Value Inner = Read();
			Expect(")");
			return Inner;
		}
		size_t Start = 0;
		std::string Content;
		if (IsDigit(First[0])) return Narrow(ToNumber(First));
		if (First[0] == '"' && ReadQuoted(First, Start, Content)) return Content;
		if (First[0] == '$' && First.size() > 1) return Seen ? Seen->Get(First) : Value();
		bIsValid &= IsLetter(First[0]);
		Expect("(");
		std::vector<Value> Values;
		while (bIsValid && Token != ")")
		{
			if (!Values.empty()) Expect(",");
			Values.push_back(Read());
		}
		Expect(")");
		return Seen && bIsValid ? Call(First, Values) : Value();
	}

	static Value Apply(const std::string& Sign, const Value& Left, const Value& Right)
	{
		const bool bHasText = std::holds_alternative<std::string>(Left) || std::holds_alternative<std::string>(Right);
		const double A = ToNumber(Left), B = ToNumber(Right);
		if (Sign == "and") return ToBool(Left) && ToBool(Right);
		if (Sign == "or") return ToBool(Left) || ToBool(Right);
		if (Sign == "xor") return ToBool(Left) != ToBool(Right);
		if (Sign == "==") return Left == Right;
		if (Sign == "!=") return Left != Right;
		if (Sign == "<") return A < B;
		if (Sign == "<=") return A <= B;
		if (Sign == ">") return A > B;
		if (Sign == ">=") return A >= B;
		if (Sign == "+") return bHasText ? Value(ToText(Left) + ToText(Right)) : Narrow(A + B);
		return Narrow(Sign == "-" ? A - B : Sign == "*" ? A * B : Sign == "/" ? A / B : std::fmod(A, B));
	}

	Value Call(const std::string& Name, const std::vector<Value>& Values)
	{
		const Value First = Values.empty() ? Value() : Values[0];
		const double A = ToNumber(First), B = Values.size() > 1 ? ToNumber(Values[1]) : 0;
		if (Name == "string" || Name == "format_invariant") return ToText(First);
		if (Name == "number") return Narrow(A);
		if (Name == "bool") return ToBool(First);
		if (Name == "min") return Narrow(A < B ? A : B);
		if (Name == "max") return Narrow(A > B ? A : B);
		if (Name == "floor") return Narrow(std::floor(A));
		if (Name == "ceil") return Narrow(std::ceil(A));
		if (Name == "round") return Narrow(std::nearbyint(A));
		if (Name == "round_places") return Narrow(std::nearbyint(A * std::pow(10.0, B)) / std::pow(10.0, B));
		if (Name == "int") return Narrow(std::trunc(A));
		if (Name == "decimal") return Narrow(A - std::trunc(A));
		if (Name == "inc") return Narrow(std::floor(A) + 1);
		if (Name == "dec") return Narrow(std::ceil(A) - 1);
		if (Name == "random") return Narrow(Seen->Random());
		if (Name == "random_range") return Narrow(std::floor(A + Seen->Random() * (B - A + 1)));
		if (Name == "dice") return Narrow(std::floor(1 + Seen->Random() * A));
		if (Name == "random_range_float") return Narrow(A + Seen->Random() * (B - A));
		if (Name != "visited_count") return Seen->CallGame(Name, Values);
		std::string Variable = "$visits.";
		for (char Letter : ToText(First)) Variable += IsLetter(Letter) || IsDigit(Letter) || Letter == '.' ? Letter : '_';
		return Seen->Get(Variable);
	}
};
}
