class_name CardtreeStage
extends Node2D
## Draws a battle's background, actors, part effects and popups, from (0, 0) to [constant SIZE].

const SIZE := Vector2(1280, 720)

## How stage.gdshader paints a quad.
enum _Paint { COVER, ADD, FLASH }

const _SHADER := preload("stage.gdshader")
const _POPUPS := 1 << 5

@export var battle: CardtreeBattle
## To put your controls between two layers, use two stages.
@export_flags("Background", "Back", "Units", "Front", "Top", "Popups") var layers := 63
## For popups. With none, Godot's own.
@export var font: Font
## No camera moves, flashes, particles or travel.
@export var reduced_motion := false
## For the player of the enemies' seat in a duel.
@export var enemies_left := false

var _list := {}
var _popups := Node2D.new()


func _init() -> void:
	var painter := ShaderMaterial.new()
	painter.shader = _SHADER
	material = painter
	_popups.draw.connect(_draw_popups)
	add_child(_popups, false, INTERNAL_MODE_FRONT)
	# After the battle has advanced.
	process_priority = 1


func _process(_delta: float) -> void:
	_list = battle.draw_list(reduced_motion, enemies_left) if battle else {}
	queue_redraw()
	_popups.queue_redraw()


## Where a unit or a tile such as "enemy 0" or "tile:1,2" is: its [code]bounds[/code],
## [code]slot[/code], [code]position[/code] and [code]opacity[/code]. Empty if it has no place.
func place_of(target: String) -> Dictionary:
	for place: Dictionary in _places():
		if place["target"] == target:
			return place
	return {}


## The unit at a point of the stage, or else the tile, or else "".
func target_at(point: Vector2) -> String:
	for place: Dictionary in _places():
		var slot: Rect2 = place["slot"]
		if place["opacity"] > 0.0 and slot.has_point(point):
			return place["target"]
	return ""


func _places() -> Array:
	return _list.get("units", []) + _list.get("tiles", [])


func _draw() -> void:
	for sprite: Dictionary in _list.get("sprites", []):
		var layer: int = sprite["layer"]
		if not layers & (1 << layer):
			continue
		var tint: Color = sprite["tint"]
		var flash: Color = sprite["flash"]
		var own := Color(tint * (1.0 - flash.a), tint.a)
		_draw_quad(sprite, own, _Paint.ADD if sprite["additive"] else _Paint.COVER)
		if flash.a > 0.0:
			_draw_quad(sprite, Color(flash, flash.a * tint.a), _Paint.FLASH)


func _draw_quad(sprite: Dictionary, color: Color, paint: _Paint) -> void:
	var corners: PackedVector2Array = sprite["corners"]
	var number: int = sprite["texture"]
	var u := 2.0 * paint
	var uvs: PackedVector2Array = [Vector2(u, 0), Vector2(u + 1, 0), Vector2(u + 1, 1), Vector2(u, 1)]
	draw_primitive(corners, [color, color, color, color], uvs, battle.content.texture(number, true))


func _draw_popups() -> void:
	if not layers & _POPUPS:
		return
	var face := font if font else ThemeDB.fallback_font
	for popup: Dictionary in _list.get("texts", []):
		var text: String = popup["text"]
		var color: Color = popup["color"]
		var center: Vector2 = popup["center"]
		var line: float = popup["size"]
		var icon: int = popup["icon"]
		# Glyphs are made at one size and scaled, since a popup's size changes on every frame.
		const POINTS := 48
		const LINE := 56.0
		_popups.draw_set_transform(center, 0.0, Vector2.ONE * line / LINE)
		var width := face.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, POINTS).x
		var left := (-width + (LINE if icon else 0.0)) / 2.0
		if icon:
			var square := Rect2(left - LINE, -LINE / 2.0, LINE, LINE)
			_popups.draw_texture_rect(battle.content.texture(icon), square, false, Color(1, 1, 1, color.a))
		var base := Vector2(left, (face.get_ascent(POINTS) - face.get_descent(POINTS)) / 2.0)
		var dark := Color(0.05, 0.04, 0.1, color.a * color.a)
		_popups.draw_string_outline(face, base, text, HORIZONTAL_ALIGNMENT_LEFT, -1, POINTS, 18, dark)
		_popups.draw_string(face, base, text, HORIZONTAL_ALIGNMENT_LEFT, -1, POINTS, color)
