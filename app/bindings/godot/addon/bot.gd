class_name CardtreeBot
extends RefCounted
## Picks commands for a [CardtreeBattle].

## Why the latest call failed.
var error := ""

var _handle: CardtreeNative


## [param kind] is "random", "greedy", "learned" or "search". [param options] may have
## [code]playouts[/code], [code]enemy_bot[/code], [code]training[/code] and
## [code]training_seed[/code].
func _init(kind := "greedy", bot_seed := 0, options := {}) -> void:
	_handle = CardtreeNative.bot_new(kind, JSON.stringify(options), bot_seed)
	if _handle == null:
		_fail()


## The next command for the battle's viewer, or "" if it cannot act or the bot gives up.
## "learned" and "search" first train for some seconds, so call this on a [Thread] for those.
func decide(battle: CardtreeBattle) -> String:
	if _handle == null:
		return ""
	var command: Variant = CardtreeNative.bot_decide(_handle, battle._battle, battle._viewer)
	if command == null:
		_fail()
		return ""
	return command


func _fail() -> void:
	error = CardtreeNative.error()
	push_error("cardtree: ", error)
