class_name CardtreeCall
extends RefCounted
## One resolving of a native action. Use it only until the action returns.

## Units such as "hero 0", or "".
var source := ""
var target := ""
## By the names of the action's [code]params[/code].
var arguments: Dictionary[String, int] = {}

var _handle: CardtreeNative


## A unit's "hp", "max_hp" or "block", or one of its variables or statuses.
func read(unit: String, field: String) -> int:
	return _or(CardtreeNative.call_read(_handle, unit, field), 0)


## A number from 0 to [param bound] - 1, from the battle's own generator.
func roll(bound: int) -> int:
	return _or(CardtreeNative.call_roll(_handle, bound), 0)


## Resolves one of the action's [code]performs[/code]. False means that the command has stopped,
## for a choice or a fault: return at once.
func perform(action: String, amount: int, on := "") -> bool:
	var unit: Variant = null
	if on:
		unit = on
	return _or(CardtreeNative.call_perform(_handle, action, amount, unit), false)


## Makes the command fault with this message, once the action returns.
func fail(message: String) -> void:
	CardtreeNative.call_fail(_handle, message)


## A mistake inside an action faults its command.
func _or(result: Variant, empty: Variant) -> Variant:
	if result == null:
		CardtreeNative.call_fail(_handle, CardtreeNative.error())
		return empty
	return result


## What the extension calls. A script that fails gives null, which faults the command.
static func _run(
	handle: CardtreeNative,
	from: String,
	to: String,
	values: Array,
	run: Callable,
	params: PackedStringArray
) -> Variant:
	var made := CardtreeCall.new()
	made._handle = handle
	made.source = from
	made.target = to
	for place in params.size():
		made.arguments[params[place]] = values[place]
	var returned: Variant = run.call(made)
	if returned is not Array:
		return null
	var results: Array = returned
	for result: Variant in results:
		if result is not int or result < -0x80000000 or result > 0x7FFFFFFF:
			return null
	return PackedInt32Array(results)
