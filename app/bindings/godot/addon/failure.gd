extends RefCounted
## Keeps why an object's latest call failed, and tells the debugger.

var message := ""
## While it is set, this is why any call fails, such as "no packs are loaded".
var missing: String


func _init(what_is_missing := "") -> void:
	missing = what_is_missing


## A method of CardtreeNative gives null if it fails. This then gives [param empty].
func check(result: Variant, empty: Variant) -> Variant:
	if result == null:
		report(missing)
		return empty
	return result


## With no words, it takes the library's. Returns false.
func report(words := "") -> bool:
	message = words if words else CardtreeNative.error()
	push_error("cardtree: ", message)
	return false
