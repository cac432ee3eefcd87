extends RefCounted
## Fills in a line's {expressions}, and acts on its [markup].

const Reader := preload("cuebake_expression.gd")

static var _tag := RegEx.create_from_string(
		r'(?s)\G\[(/?)\s*([\p{L}\p{M}\p{N}_]*)((?:"(?:[^"\\]|\\.)*"|[^"\[\]])*?)(/?)\]')
static var _attribute := RegEx.create_from_string(
		r'(?s)(?<!\S)([^\s=]+)\s*=\s*(?:("(?:[^"\\]|\\.)*")|(\S*))')


static func fill_in(text: String, world: Object) -> String:
	var filled := ""
	var at := 0
	while at < text.length():
		if text[at] == "{":
			var trial := Reader.new(text, at + 1, null)
			trial.read()
			if trial.is_valid and trial.token == "}":
				filled += Reader.to_text(Reader.new(text, at + 1, world).read())
				at = trial.end
				continue
		if text.substr(at, 2) in [r"\{", r"\}"]:
			at += 1
		filled += text[at]
		at += 1
	return filled


static func apply_markup(text: String) -> String:
	var plain := ""
	var at := 0
	while at < text.length():
		var tag := _tag.search(text, at) if text[at] == "[" else null
		if not tag or not _is_markup(text, tag):
			if text.substr(at, 2) in [r"\[", r"\]"]:
				at += 1
			plain += text[at]
			at += 1
			continue
		var name := tag.get_string(2)
		var follows_space := at == 0 or text[at - 1] == " "
		at = tag.get_end()
		if tag.get_string(1):
			continue
		if tag.get_string(4) and name in ["select", "plural", "ordinal"]:
			plain += _replacement(name, tag.get_string(3))
		elif tag.get_string(4):
			at += int(follows_space and text.substr(at, 1) == " ")
		elif name == "nomarkup":
			var end := text.find("[/nomarkup]" if text.find("[/nomarkup]", at) >= 0 else "[/]", at)
			plain += text.substr(at, end - at)
			at = end
	return plain.strip_edges()


static func _is_markup(text: String, tag: RegExMatch) -> bool:
	if tag.get_string(1):
		return tag.get_string(3).strip_edges().is_empty()
	var rest := text.substr(tag.get_end())
	var is_closed := "[/%s]" % tag.get_string(2) in rest or "[/]" in rest
	return tag.get_string(2) != "" and (tag.get_string(4) != "" or is_closed)


static func _replacement(name: String, rest: String) -> String:
	var attributes := {}
	for found in _attribute.search_all(rest):
		var quoted := found.get_string(2)
		attributes[found.get_string(1)] = Reader.unquote(quoted) if quoted else found.get_string(3)
	var value: String = attributes.get("value", "")
	var count := absf(Reader.to_number(value))
	var key := value
	if name == "plural":
		key = "one" if count == 1.0 else "other"
	elif name == "ordinal":
		var is_teen := floorf(fmod(count, 100.0) / 10.0) == 1.0
		key = "other" if is_teen else {1.0: "one", 2.0: "two", 3.0: "few"}.get(fmod(count, 10.0), "other")
	return attributes.get(key, attributes.get("other", "")).replace("%", value)
