// Fills in a line's {expressions}, and acts on its [markup]. Plain C++17.
#pragma once

#include <map>

#include "CuebakeExpression.h"

namespace Cuebake
{
/** Takes one byte, without the backslash that makes a bracket plain. */
inline char TakePlain(const std::string& Text, size_t& At, char Opening, char Closing)
{
	At += Text[At] == '\\' && (Text[At + 1] == Opening || Text[At + 1] == Closing);
	return Text[At++];
}

inline std::string FillIn(const std::string& Text, World& Seen)
{
	std::string Filled;
	for (size_t At = 0; At < Text.size();)
	{
		if (Text[At] == '{')
		{
			Expression Trial(Text, At + 1, nullptr);
			Trial.Read();
			if (Trial.bIsValid && Trial.Token == "}")
			{
				Filled += ToText(Expression(Text, At + 1, &Seen).Read());
				At = Trial.End;
				continue;
			}
		}
		Filled += TakePlain(Text, At, '{', '}');
	}
	return Filled;
}

struct Tag
{
	std::string Name, Rest;
	bool bCloses = false, bIsAlone = false;
	size_t End = 0;

	/** False if the bracket at At is plain text. */
	bool Read(const std::string& Text, size_t At)
	{
		bCloses = Text[++At] == '/';
		At += bCloses;
		while (IsSpace(Text[At])) ++At;
		while (IsLetter(Text[At]) || IsDigit(Text[At])) Name += Text[At++];
		std::string Content;
		for (End = At; Text[End] != ']';)
		{
			if (End == Text.size() || Text[End] == '[') return false;
			if (Text[End] != '"') ++End;
			else if (!ReadQuoted(Text, End, Content)) return false;
		}
		bIsAlone = End > At && Text[End - 1] == '/';
		Rest = Text.substr(At, End++ - At - bIsAlone);
		if (bCloses) return Trim(Rest).empty();
		return !Name.empty() && (bIsAlone || Text.find("[/" + Name + "]", End) != Text.npos || Text.find("[/]", End) != Text.npos);
	}

	std::map<std::string, std::string> Attributes() const
	{
		std::map<std::string, std::string> Found;
		for (size_t At = 0, Sign = 0; (Sign = Rest.find('=', At)) != Rest.npos;)
		{
			const std::string Before = Trim(Rest.substr(At, Sign - At));
			std::string& Content = Found[Before.substr(Before.find_last_of(" \t") + 1)];
			for (At = Sign + 1; IsSpace(Rest[At]);) ++At;
			if (Rest[At] == '"' && ReadQuoted(Rest, At, Content)) continue;
			for (Content.clear(); At < Rest.size() && !IsSpace(Rest[At]);) Content += Rest[At++];
		}
		return Found;
	}

	/** The words that select, plural or ordinal stands for. */
	std::string Replacement() const
	{
		std::map<std::string, std::string> Given = Attributes();
		std::string Key = Given["value"], Words;
		const double Count = std::abs(ToNumber(Key));
		const double Last = std::floor(std::fmod(Count, 100) / 10) == 1 ? 0 : std::fmod(Count, 10);
		if (Name == "plural") Key = Count == 1 ? "one" : "other";
		if (Name == "ordinal") Key = Last == 1 ? "one" : Last == 2 ? "two" : Last == 3 ? "few" : "other";
		for (char Letter : Given[Given.count(Key) ? Key : "other"]) Words += Letter == '%' ? Given["value"] : std::string(1, Letter);
		return Words;
	}
};

inline std::string ApplyMarkup(const std::string& Text)
{
	std::string Plain;
	for (size_t At = 0; At < Text.size();)
	{
		Tag Found;
		if (Text[At] != '[' || !Found.Read(Text, At))
		{
			Plain += TakePlain(Text, At, '[', ']');
			continue;
		}
		const bool bFollowsSpace = At == 0 || Text[At - 1] == ' ';
		At = Found.End;
		if (Found.bCloses) continue;
		if (Found.bIsAlone && (Found.Name == "select" || Found.Name == "plural" || Found.Name == "ordinal"))
		{
			Plain += Found.Replacement();
		}
		else if (Found.bIsAlone)
		{
			At += bFollowsSpace && Text[At] == ' ';
		}
		else if (Found.Name == "nomarkup")
		{
			const size_t Named = Text.find("[/nomarkup]", At);
			At = Named != Text.npos ? Named : Text.find("[/]", At);
			Plain += Text.substr(Found.End, At - Found.End);
		}
	}
	return Trim(Plain);
}
}
