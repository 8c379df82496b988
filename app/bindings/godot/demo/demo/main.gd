extends Control
## Plays the sample battle. The stage is cardtree's; the hand, bars and buttons are Godot's controls.

const DemoHand := preload("hand.gd")
const DemoUnit := preload("unit.gd")
const UNIT := preload("unit.tscn")

## The command that the player is putting together, while it lacks a target.
var _aimed := ""
var _aimed_from: Control
var _targets: Array = []
var _units: Dictionary[String, DemoUnit] = {}
var _is_stale := false
var _message_seconds := 0.0

@onready var _battle: CardtreeBattle = %Battle
@onready var _stage: CardtreeStage = %Stage
@onready var _hand: DemoHand = %Hand
@onready var _arrow: Line2D = %Arrow
@onready var _items: Control = %Items
@onready var _end_turn: Button = %EndTurn
@onready var _result: Control = %Result
@onready var _message: Control = %Message


func _process(delta: float) -> void:
	_message_seconds -= delta
	_message.modulate.a = clampf(_message_seconds * 2.0, 0.0, 1.0)
	if _is_stale:
		_refresh()
	for target in _units:
		_units[target].follow(_stage.place_of(target), target in _targets)
	_arrow.visible = _aimed != ""
	if _aimed:
		var from := _aimed_from.get_global_transform() * (_aimed_from.size * Vector2(0.5, 0.1))
		var to := get_global_mouse_position()
		var bend := Vector2(lerpf(from.x, to.x, 0.2), to.y - 90.0)
		_arrow.clear_points()
		for step in 25:
			_arrow.add_point(from.bezier_interpolate(bend, bend, to, step / 24.0))


func _input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if event.is_action_pressed("ui_cancel") or click and click.button_index == MOUSE_BUTTON_RIGHT:
		_put_down()


## Gives the command if it is whole, or else waits for a click on its next target.
func _aim(command: String, from: Control) -> void:
	_put_down()
	if _battle.is_busy():
		return
	var preview := _battle.preview(command)
	if preview["refusal"]:
		var refusal: String = preview["refusal"]
		_say(refusal)
	elif preview["next_targets"]:
		_aimed = command
		_aimed_from = from
		_targets = preview["next_targets"]
		_hand.held = from
	else:
		_give(command)


func _put_down() -> void:
	_aimed = ""
	_targets = []
	_hand.held = null


func _give(command: String) -> void:
	_put_down()
	if not _battle.apply(command):
		_say(_battle.error)
	_is_stale = true


func _say(words: String) -> void:
	_write(^"%Words", words)
	_message_seconds = 2.0


## Everything here comes from the shown state, so a number changes just as its blow lands.
func _refresh() -> void:
	_is_stale = false
	var shown := _battle.shown()
	var hero: Dictionary = shown["heroes"][0]
	var copies: Dictionary = hero["copies"]
	var is_over: bool = shown["result"] != "ongoing"
	for unit: Dictionary in shown["heroes"] + shown["enemies"]:
		var target: String = unit["unit"]
		if target not in _units:
			_units[target] = UNIT.instantiate()
			_units[target].pressed.connect(_on_unit_pressed.bind(target))
			%Units.add_child(_units[target])
		_units[target].show_unit(unit, _battle.content)
	_hand.show_cards(_cards_in(shown, "hand"), _battle)
	_show_items(_cards_in(shown, "relics") + _cards_in(shown, "potions"))
	_write(^"%Turn", "Turn %d" % max(1, shown["turn"]))
	_write(^"%Energy", hero["energy"])
	_write(^"%DrawPile", len(copies.get("draw_pile", [])))
	_write(^"%DiscardPile", len(copies.get("discard_pile", [])))
	_write(^"%Verdict", "Victory" if shown["result"] == "win" else "Defeat")
	_end_turn.disabled = _battle.is_busy() or is_over
	_result.visible = is_over and not _battle.is_busy()


## Each card gets a `play`: the command that names this copy.
func _cards_in(shown: Dictionary, zone: String) -> Array[Dictionary]:
	var cards: Array[Dictionary] = []
	var copies: Dictionary = shown["heroes"][0]["copies"]
	for number: int in copies.get(zone, []):
		var card: Dictionary = shown["cards"][number]
		cards.append(card.merged({"play": "play %s#%d" % [card["id"], number]}))
	return cards


func _show_items(cards: Array[Dictionary]) -> void:
	if _items.get_meta("cards", []) == cards:
		return
	_items.set_meta("cards", cards)
	for old in _items.get_children():
		old.queue_free()
	for card in cards:
		var section: String = card["section"]
		var id: String = card["full_id"]
		var button := Button.new()
		button.name = card["id"]
		button.theme_type_variation = &"Item"
		button.icon = _battle.content.art(section, id)
		button.tooltip_text = "{name}\n{text}".format(_battle.content.describe(section, id))
		button.disabled = section != "potions"
		button.pressed.connect(_aim.bind(card["play"], button))
		_items.add_child(button)


func _write(label: NodePath, value: Variant) -> void:
	get_node(label).set(&"text", str(value))


func _on_started() -> void:
	for icon: TextureRect in get_tree().get_nodes_in_group(&"icons"):
		var id: String = icon.get_meta("icon")
		icon.texture = _battle.content.art("icons", id)
	_write(^"%Title", _battle.content.describe("battles", _battle.autostart)["name"])
	_is_stale = true


func _on_change_shown(marker: CardtreeMarker) -> void:
	_is_stale = true
	if marker.change["kind"] == "intent" and marker.change["unit"] in _units:
		_units[marker.change["unit"]].show_intent({}, _battle.content)


## Captions tell of the battle itself, which the animation has now caught up with.
func _on_settled() -> void:
	_refresh()
	for caption in _battle.captions():
		if caption["kind"] == "intent":
			_units[caption["unit"]].show_intent(caption, _battle.content)


func _on_unit_pressed(target: String) -> void:
	if target in _targets:
		_aim(_aimed + " " + target, _aimed_from)


func _on_end_turn_pressed() -> void:
	_give("end")


func _on_again_pressed() -> void:
	get_tree().reload_current_scene()
