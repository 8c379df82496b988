extends Control
## Fans out one card control for each card in the shown hand.

signal picked(command: String, card: Control)

const DemoCard := preload("card.gd")
const CARD := preload("card.tscn")
const DRAW_PILE := Vector2(-40, 600)
const DISCARD_PILE := Vector2(1160, 600)

## The card that is being aimed, which stays raised.
var held: Control
## By the command that plays each, from the left.
var cards: Dictionary[String, DemoCard] = {}


func _process(delta: float) -> void:
	var ease_in := 1.0 - exp(-14.0 * delta)
	var gap := minf(152.0, 800.0 / maxi(cards.size(), 1))
	var offset := -(cards.size() - 1) / 2.0
	for card: DemoCard in cards.values():
		var is_raised := card == held or (held == null and card.is_hovered())
		var top := 506.0 if is_raised else 510.0 + offset * offset * 2.5
		card.position = card.position.lerp(Vector2(565.0 + offset * gap, top), ease_in)
		card.rotation = lerpf(card.rotation, 0.0 if is_raised else offset * 0.03, ease_in)
		card.scale = card.scale.lerp(Vector2.ONE * (1.14 if is_raised else 1.0), ease_in)
		card.z_index = int(is_raised)
		offset += 1.0


func show_cards(shown: Array[Dictionary], battle: CardtreeBattle) -> void:
	var gone := cards
	cards = {}
	for copy in shown:
		var play: String = copy["play"]
		var card: DemoCard = gone[play] if play in gone else _deal(play)
		gone.erase(play)
		cards[play] = card
		card.show_card(copy, battle)
	for card: DemoCard in gone.values():
		_discard(card)


func _deal(play: String) -> DemoCard:
	var card: DemoCard = CARD.instantiate()
	card.position = DRAW_PILE
	card.scale = Vector2.ONE * 0.2
	card.pressed.connect(picked.emit.bind(play, card))
	add_child(card)
	return card


func _discard(card: DemoCard) -> void:
	card.mouse_filter = MOUSE_FILTER_IGNORE
	var flight := card.create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
	flight.tween_property(card, "position", DISCARD_PILE - Vector2(0, 110), 0.35)
	flight.tween_property(card, "scale", Vector2.ONE * 0.2, 0.35)
	flight.tween_property(card, "rotation", 0.6, 0.35)
	flight.chain().tween_callback(card.queue_free)
