extends RefCounted
## Works out a condition or a value as it reads it. Numbers are floats, cut to 32 bits.

## From the loosest to the tightest.
const OPERATORS: Array[Array] = [
	["and", "or", "xor"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["*", "/", "%"],
]

static var _tokens := RegEx.create_from_string(
		r'(?s)\G\s*("(?:[^"\\]|\\.)*"|[0-9]+(?:\.[0-9]+)?|[$_\p{L}][\p{L}\p{M}\p{N}_.]*|[<>=!]=|\S)')
static var _word := RegEx.create_from_string(r"^[_\p{L}]")
static var _not_in_a_name := RegEx.create_from_string(r"[^\p{L}\p{M}\p{N}_.]")
static var _escape := RegEx.create_from_string(r"(?s)\\(.)")

## The token that comes next, and where it ends. It is empty at the end of the source.
var token := ""
var end: int
var is_valid := true

var _source: String
## The dialogue. With none, the source is only checked.
var _world: Object


func _init(source: String, start: int, world: Object) -> void:
	_source = source
	_world = world
	end = start
	_take()


static func narrow(number: float) -> float:
	return PackedFloat32Array([number])[0]


static func to_text(value: Variant) -> String:
	if value is String:
		return value
	if value is bool:
		return "True" if value else "False"
	if value == 0.0:
		return "0"
	if not is_finite(value):
		return "NaN" if is_nan(value) else "Infinity" if value > 0.0 else "-Infinity"
	var places := -floori(log(absf(value)) / log(10.0)) - 1
	while narrow(roundf(value * 10.0 ** places) / 10.0 ** places) != narrow(value):
		places += 1
	if places > 0:
		return "%.*f" % [places, value]
	return "%.0f" % (value * 10.0 ** places) + "0".repeat(-places)


static func to_number(value: Variant) -> float:
	if value is String:
		return narrow(value.to_float()) if value.strip_edges().is_valid_float() else 0.0
	return float(value)


static func to_bool(value: Variant) -> bool:
	return value.strip_edges().to_lower() == "true" if value is String else float(value) != 0.0


static func unquote(text: String) -> String:
	return _escape.sub(text.substr(1, text.length() - 2), "$1", true)


func read(level := 0) -> Variant:
	if level == OPERATORS.size():
		return _operand()
	var left: Variant = read(level + 1)
	while token in OPERATORS[level]:
		var operator := _take()
		var right: Variant = read(level + 1)
		left = _apply(operator, left, right) if _world else 0.0
	return left


func _take() -> String:
	var taken := token
	var found := _tokens.search(_source, end)
	token = found.get_string(1) if found else ""
	end = found.get_end() if found else _source.length()
	return taken


func _expect(wanted: String) -> void:
	is_valid = _take() == wanted and is_valid


func _operand() -> Variant:
	var first := _take()
	match first:
		"-":
			return -to_number(_operand())
		"not":
			return not to_bool(_operand())
		"true", "false":
			return first == "true"
		"(":
			var inner: Variant = read()
			_expect(")")
			return inner
	if first.left(1).is_valid_int():
		return narrow(first.to_float())
	if first.length() > 1 and first[0] == '"':
		return unquote(first)
	if first.length() > 1 and first[0] == "$":
		return _world.value(first) if _world else 0.0
	is_valid = is_valid and _word.search(first) != null
	_expect("(")
	var values := []
	while is_valid and token != ")":
		if not values.is_empty():
			_expect(",")
		values.append(read())
	_expect(")")
	var result: Variant = _call(first, values) if _world and is_valid else 0.0
	return narrow(result) if result is float or result is int else result


func _apply(operator: String, left: Variant, right: Variant) -> Variant:
	if operator == "+" and (left is String or right is String):
		return to_text(left) + to_text(right)
	var a := to_number(left)
	var b := to_number(right)
	match operator:
		"and": return to_bool(left) and to_bool(right)
		"or": return to_bool(left) or to_bool(right)
		"xor": return to_bool(left) != to_bool(right)
		"==": return typeof(left) == typeof(right) and left == right
		"!=": return typeof(left) != typeof(right) or left != right
		"<": return a < b
		"<=": return a <= b
		">": return a > b
		">=": return a >= b
		"+": return narrow(a + b)
		"-": return narrow(a - b)
		"*": return narrow(a * b)
		"/": return narrow(a / b)
	return fmod(a, b)


func _call(name: String, values: Array) -> Variant:
	var a := to_number(values[0]) if values.size() > 0 else 0.0
	var b := to_number(values[1]) if values.size() > 1 else 0.0
	match name:
		"string", "format_invariant": return to_text(values[0])
		"number": return a
		"bool": return to_bool(values[0])
		"min": return minf(a, b)
		"max": return maxf(a, b)
		"floor": return floorf(a)
		"ceil": return ceilf(a)
		"round": return _round_to_even(a)
		"round_places": return _round_to_even(a * 10.0 ** b) / 10.0 ** b
		"int": return a - fmod(a, 1.0)
		"decimal": return fmod(a, 1.0)
		"inc": return floorf(a) + 1.0
		"dec": return ceilf(a) - 1.0
		"random": return _world.random()
		"random_range": return floorf(a + _world.random() * (b - a + 1.0))
		"dice": return floorf(1.0 + _world.random() * a)
		"random_range_float": return a + _world.random() * (b - a)
		"visited_count": return _world.value("$visits." + _not_in_a_name.sub(values[0], "_", true))
	return _world.call_game(name, values)


static func _round_to_even(number: float) -> float:
	return 2.0 * roundf(number / 2.0) if absf(fmod(number, 1.0)) == 0.5 else roundf(number)
