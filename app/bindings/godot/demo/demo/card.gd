extends Button
## One card of the hand.

const TYPE_COLORS := {"attack": Color("b5433f"), "skill": Color("2b7c94")}
const SPAN_COLORS := {
	"keyword": Color("f2c566"), "raised": Color("8fe88a"), "lowered": Color("ff8474")
}

@onready var _frame: Panel = $Frame
@onready var _art: TextureRect = $Art
@onready var _title: Label = $Title
@onready var _text: RichTextLabel = $Text
@onready var _cost: Label = $Cost
@onready var _glow: Panel = $Glow


func show_card(copy: Dictionary, battle: CardtreeBattle) -> void:
	var id: String = copy["full_id"]
	var play: String = copy["play"]
	_art.texture = battle.content.art("cards", id)
	_frame.self_modulate = TYPE_COLORS.get(copy["type"], Color("7a55c0"))
	# A preview tells of the battle itself. While the animation is behind it, a card keeps its words.
	if battle.is_busy():
		if _title.text.is_empty():
			var described := battle.content.describe("cards", id, battle.language)
			var body: Dictionary = described["body"]
			_show_words(described, body.get("cost", 0))
		_glow.hide()
		return
	var preview := battle.preview(play)
	_show_words(preview, preview["cost"])
	_glow.visible = preview["refusal"] == null
	modulate = Color.WHITE if _glow.visible else Color(0.62, 0.6, 0.68)


func _show_words(words: Dictionary, cost: Variant) -> void:
	_title.text = words["name"]
	_cost.text = str(cost)
	_text.clear()
	for span: Dictionary in words["spans"]:
		var color: Color = SPAN_COLORS.get(span["kind"], Color("f7efdc"))
		var run: String = span["text"]
		_text.push_color(color)
		_text.add_text(run)
		_text.pop()
