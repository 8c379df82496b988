extends Button
## A unit's bars, statuses and intent. The button covers its body, so that it can be aimed at.

var _statuses_shown := {}

@onready var _health: ProgressBar = $Health
@onready var _figures: Label = $Health/Figures
@onready var _block: TextureRect = $Health/Block
@onready var _block_amount: Label = $Health/Block/Amount
@onready var _statuses: Control = $Statuses
@onready var _intent: Control = $Above/Intent
@onready var _intent_row: Control = $Above/Intent/Row


func follow(place: Dictionary, is_target: bool) -> void:
	visible = place.get("opacity", 0.0) > 0.0
	if visible:
		var bounds: Rect2 = place["bounds"]
		position = bounds.position
		size = bounds.size
		modulate.a = place["opacity"]
	disabled = not is_target


func show_unit(unit: Dictionary, content: CardtreeContent) -> void:
	_health.max_value = unit["max_hp"]
	create_tween().tween_property(_health, "value", unit["hp"], 0.2)
	_figures.text = "%d/%d" % [max(unit["hp"], 0), unit["max_hp"]]
	_block.visible = unit["block"] > 0
	_block.texture = content.art("icons", "block")
	_block_amount.text = str(unit["block"])
	if unit["dead"]:
		_intent.hide()
	if unit["statuses"] == _statuses_shown:
		return
	_statuses_shown = unit["statuses"]
	_empty(_statuses)
	for id: String in _statuses_shown:
		var emblem := _add_icon(_statuses, content.art("statuses", id), 28)
		emblem.tooltip_text = "{name}\n{text}".format(content.describe("statuses", id))
		_add_label(_statuses, _statuses_shown[id], 15)


func show_intent(caption: Dictionary, content: CardtreeContent) -> void:
	_intent.visible = not caption.is_empty()
	_intent.tooltip_text = "{name}\n{text}".format(caption)
	_empty(_intent_row)
	for id: String in caption.get("icons", []):
		_add_icon(_intent_row, content.art("icons", id), 34).mouse_filter = MOUSE_FILTER_IGNORE
		if id == "intent_attack":
			_add_label(_intent_row, caption["amount"], 24)


static func _empty(row: Control) -> void:
	for old in row.get_children():
		row.remove_child(old)
		old.queue_free()


static func _add_icon(row: Control, texture: Texture2D, side: float) -> TextureRect:
	var made := TextureRect.new()
	made.texture = texture
	made.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	made.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	made.custom_minimum_size = Vector2(side, side)
	row.add_child(made)
	return made


static func _add_label(row: Control, value: Variant, points: int) -> void:
	var label := Label.new()
	label.text = str(value)
	label.add_theme_font_size_override(&"font_size", points)
	row.add_child(label)
