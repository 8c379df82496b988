class_name CardtreeBot
extends RefCounted
## Picks commands for a [CardtreeBattle].

const Failure := preload("failure.gd")

## Why the latest call failed.
var error: String:
	get:
		return _failure.message

var _failure := Failure.new()
var _handle: CardtreeNative


## [param kind] is "random", "greedy", "learned" or "search". [param options] may have
## [code]playouts[/code], [code]enemy_bot[/code], [code]training[/code] and
## [code]training_seed[/code].
func _init(kind := "greedy", bot_seed := 0, options := {}) -> void:
	_handle = CardtreeNative.bot_new(kind, JSON.stringify(options), bot_seed)
	if _handle == null:
		_failure.report()
		_failure.missing = _failure.message


## The next command for the battle's viewer, or "" if it cannot act or the bot gives up.
## "learned" and "search" first train for some seconds, so call this on a [Thread] for those.
func decide(battle: CardtreeBattle) -> String:
	return _failure.check(CardtreeNative.bot_decide(_handle, battle._battle, battle._viewer), "")
