class_name CardtreeBattle
extends Node
## Loads packs, plays one battle or run, and emits the markers of its animation as signals.
##
## The battle is at the end of a command as soon as [method apply] returns. The animation follows on
## this node's clock, and [method shown] catches up one change at a time. A method that fails
## returns false or an empty value, and sets [member error].

## A battle has been started or loaded.
signal started
signal node_started(marker: CardtreeMarker)
signal part_started(marker: CardtreeMarker)
signal cue_reached(marker: CardtreeMarker)
signal change_shown(marker: CardtreeMarker)
signal node_ended(marker: CardtreeMarker)
## A tree has been played or skipped. Tree 0 is the battle's start, and tree n its nth command.
signal tree_ended(tree: int)
## The last tree has ended, so [method shown] has caught up with [method state].
signal settled
## The clock has moved or jumped, after any markers. There may be a new picture.
signal advanced
## Each has [code]file[/code], [code]volume[/code], [code]pitch[/code] and [code]pan[/code].
signal sound_played(sound: Dictionary)

## Values of [member viewer], beside the numbers of seats.
const SPECTATOR := -1
const WHOLE_BATTLE := -2

const Failure := preload("failure.gd")
const _REFUSED := 3
const _END := 0x7FFFFFFFFFFFFFFF

## The folders of the packs to load after [code]std[/code]. A change takes effect with the next battle.
@export_dir var packs: Array[String] = []
## The id of a battle or a run to start when the node is ready, with a fresh seed.
@export var autostart := ""
## Whose share is shown, and for whom commands speak. It takes effect with the next battle.
@export_range(-2, 7, 1, "or_greater") var viewer := WHOLE_BATTLE
## The language of texts and popups, such as "ko".
@export var language := "en"
## Scales the clock.
@export_range(0.0, 4.0, 0.05, "or_greater") var speed := 1.0

## Unless it has been loaded by then, the first battle loads [member packs] into it.
var content := CardtreeContent.new()
## Why the latest call failed, with any file, line and hint.
var error: String:
	get:
		return _failure.message
## On the clock, which stops at the end of the last tree.
var now_ms := 0
## The loops that should be playing, like sounds with a [code]fade_ms[/code]. Empty is silence.
var music := {}
var ambience := {}

var _failure := Failure.new("no battle has been started")
## The packs that this node has loaded into its content.
var _loaded: Array[String] = []
var _battle: CardtreeNative
var _animator: CardtreeNative
var _viewer := WHOLE_BATTLE
var _trees := 0
var _trees_ended := 0
var _is_settled := false
var _spare_ms := 0.0
## Signals with their arguments. A handler may call back, and the order must hold.
var _pending: Array[Callable] = []
var _is_emitting := false


func _ready() -> void:
	if autostart:
		# Later than the parent's _ready, which may connect to the signals.
		start.call_deferred(autostart, randi())


func _process(delta: float) -> void:
	if _animator:
		_spare_ms += delta * 1000.0 * maxf(speed, 0.0)
		var whole := floori(_spare_ms)
		_spare_ms -= whole
		advance(whole)


## Starts a battle, a run or a gauntlet. [param overrides] replace its own keys, as in
## [code]{"heroes": ["vesper"]}[/code].
func start(id: String, battle_seed := 0, overrides := {}) -> bool:
	var keys := JSON.stringify(overrides, "", false)
	return _load() and _begin(CardtreeNative.battle_start(content._handle, id, keys, battle_seed))


## Plays the first [param commands] commands of a replay or a save, or all. The clock is then at the
## start of the battle: call [method skip] to go on from the present.
func load_replay(text: String, commands := -1) -> bool:
	return _load() and _begin(CardtreeNative.battle_load(content._handle, text, commands))


## The battle as the text of a replay's file.
func save() -> String:
	return _failure.check(CardtreeNative.battle_save(_battle), "")


## Carries out a command such as "play slash 0", and queues its tree. A refusal by the rules only
## sets [member error]. Any other failure is also pushed to the debugger.
func apply(command: String) -> bool:
	if CardtreeNative.battle_apply(_battle, _viewer, command) != null:
		_trees += 1
		_is_settled = false
		return true
	if CardtreeNative.status() == _REFUSED:
		_failure.message = CardtreeNative.error()
		return false
	return _failure.check(null, false)


func legal_commands() -> PackedStringArray:
	return _failure.check(CardtreeNative.battle_legal(_battle, _viewer), [])


## How the battle stands after the last command.
func state() -> Dictionary:
	return _failure.check(CardtreeNative.battle_state(_battle, _viewer), {})


## The state as the animation has shown it so far. Draw from this.
func shown() -> Dictionary:
	return _failure.check(CardtreeNative.animator_shown(_animator), {})


## What a card would do now. [param play] names the copy and the targets picked so far, as in
## "play slash#7". Add one of its [code]next_targets[/code] until there are none.
func preview(play: String) -> Dictionary:
	return _failure.check(CardtreeNative.battle_preview(_battle, _viewer, play, language), {})


## The words for each unit, intent, status and held card, and for a choice.
func captions() -> Array[Dictionary]:
	var list: Array = _failure.check(CardtreeNative.battle_captions(_battle, _viewer, language), [])
	return Array(list, TYPE_DICTIONARY, "", null)


## An action tree with its times.
func timed_tree(tree: int) -> Dictionary:
	return _failure.check(CardtreeNative.animator_tree(_animator, tree, language), {})


## The stage now: its [code]sprites[/code], [code]texts[/code], [code]units[/code] and
## [code]tiles[/code]. [CardtreeStage] draws it. Empty until a battle has started.
func draw_list(reduced_motion := false, enemies_left := false) -> Dictionary:
	if _animator == null:
		return {}
	var flags := int(reduced_motion) | int(enemies_left) << 1
	return _failure.check(CardtreeNative.animator_draw(_animator, language, flags), {})


## Whether a tree has yet to end.
func is_busy() -> bool:
	return _trees_ended < _trees


## Moves the clock, and emits what it passes. The node does so on every frame, unless you call
## [code]set_process(false)[/code].
func advance(elapsed_ms: int) -> void:
	var tick: Dictionary = _failure.check(CardtreeNative.animator_advance(_animator, elapsed_ms), {})
	if tick.is_empty():
		return
	now_ms = tick["now_ms"]
	music = tick["music"]
	ambience = tick["ambience"]
	var by_kind: Array[Signal] = [node_started, part_started, change_shown, cue_reached, node_ended]
	for record: Dictionary in tick["markers"]:
		var marker := CardtreeMarker.new(record)
		_pending.append(_end_trees.bind(marker.tree))
		if marker.kind < by_kind.size():
			_pending.append(by_kind[marker.kind].emit.bind(marker))
	for sound: Dictionary in tick["sounds"]:
		_pending.append(sound_played.emit.bind(sound))
	_pending.append(_end_trees.bind(tick["trees_ended"]))
	_pending.append(advanced.emit)
	_pending.append(_settle)
	if not _is_emitting:
		_is_emitting = true
		while not _pending.is_empty():
			var next: Callable = _pending.pop_front()
			next.call()
		_is_emitting = false


## Jumps to a time on the clock, back or forth, with no markers for what lies between.
func seek(time_ms: int) -> void:
	if _failure.check(CardtreeNative.animator_seek(_animator, time_ms), false):
		_pending.clear()
		advance(0)


## Jumps to the end of the last tree.
func skip() -> void:
	seek(_END)


func _load() -> bool:
	if content._handle and (_loaded.is_empty() or _loaded == packs):
		return true
	if not content.load_packs(packs):
		_failure.message = content.error
		return false
	_loaded = packs.duplicate()
	return true


func _begin(made: Variant) -> bool:
	var animator: Variant = CardtreeNative.animator_new(made, viewer) if made else null
	if animator == null:
		return _failure.report()
	_failure.missing = ""
	_battle = made
	_animator = animator
	_viewer = viewer
	_trees = state()["step"] + 1
	_trees_ended = 0
	_is_settled = false
	_pending.clear()
	now_ms = 0
	started.emit()
	return true


## Brings the count of ended trees to [param count]. It falls after a seek backwards.
func _end_trees(count: int) -> void:
	_trees_ended = mini(_trees_ended, count)
	if _trees_ended < count:
		_trees_ended += 1
		_pending.push_front(_end_trees.bind(count))
		tree_ended.emit(_trees_ended - 1)


func _settle() -> void:
	var was_settled := _is_settled
	_is_settled = not is_busy()
	if _is_settled and not was_settled:
		settled.emit()
