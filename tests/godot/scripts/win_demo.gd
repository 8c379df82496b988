extends Node
## Wins the demo's battle with the mouse, on the advice of a bot. Given a path, it also saves a
## picture of the first blow there.

const DemoHand := preload("res://demo/hand.gd")
const MOST_FRAMES := 5000

var _battle: CardtreeBattle
var _stage: CardtreeStage
var _hand: DemoHand
var _sounds := 0


func _ready() -> void:
	seed(1)
	await _frames(2)
	var main := get_tree().current_scene
	_battle = main.get_node("%Battle")
	_stage = main.get_node("%Stage")
	_hand = main.get_node("%Hand")
	_battle.speed = 4.0
	main.get_node("Audio").child_entered_tree.connect(func(_player: Node) -> void: _sounds += 1)
	var bot := CardtreeBot.new("greedy")
	await _battle.settled
	await _check_background()
	var command := bot.decide(_battle)
	while command:
		await _frames(3)
		await _give(command, main)
		_expect(_battle.is_busy(), "the clicks give '%s'" % command)
		await _photograph()
		if _battle.is_busy():
			await _battle.settled
		command = bot.decide(_battle)
	await _frames(1)
	var verdict: Label = main.get_node("%Verdict")
	_expect(verdict.is_visible_in_tree() and verdict.text == "Victory", "a victory is shown")
	_expect(_sounds > 0, "sounds have played")
	print("godot: the demo is won in %d commands" % _battle.state()["step"])

	await _click(_middle(main.get_node("Result/Again")))
	await _frames(2)
	_battle = get_tree().current_scene.get_node("%Battle")
	_expect(_battle.state()["step"] == 0, "Play Again starts afresh")
	get_tree().unload_current_scene()
	# The mixer lets go of a stopped sound in its own time.
	OS.delay_msec(500)
	await _frames(2)
	get_tree().quit()


func _process(_delta: float) -> void:
	_expect(Engine.get_process_frames() < MOST_FRAMES, "the battle ends")


func _give(command: String, main: Node) -> void:
	var words := command.split(" ")
	if words[0] == "end":
		await _click(_middle(main.get_node("%EndTurn")))
		return
	var play := "play " + words[1]
	var item := "%Items/" + words[1].get_slice("#", 0)
	await _click(_middle(_hand.cards[play] if play in _hand.cards else main.get_node(item)))
	if not _battle.is_busy():
		var target := "enemy " + words[-1]
		var bounds: Rect2 = _stage.place_of(target)["bounds"]
		_expect(_stage.target_at(bounds.get_center()) == target, "the stage knows " + target)
		await _frames(1)
		await _click(bounds.get_center())


func _click(point: Vector2) -> void:
	var move := InputEventMouseMotion.new()
	move.position = point
	get_viewport().push_input(move, true)
	for is_down: bool in [true, false]:
		var click := InputEventMouseButton.new()
		click.position = point
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = is_down
		get_viewport().push_input(click, true)
	await get_tree().process_frame


## In a window, a pixel of the sky has the colour that the background's texture has there.
func _check_background() -> void:
	if DisplayServer.get_name() == "headless":
		return
	await RenderingServer.frame_post_draw
	const POINT := Vector2(640, 100)
	var sprite: Dictionary = _battle.draw_list()["sprites"][0]
	var corners: PackedVector2Array = sprite["corners"]
	var number: int = sprite["texture"]
	var texture: CanvasTexture = _battle.content.texture(number)
	var texel := (POINT - corners[0]) / (corners[2] - corners[0]) * texture.get_size()
	var wanted := texture.diffuse_texture.get_image().get_pixelv(texel)
	var drawn := get_viewport().get_texture().get_image().get_pixelv(POINT)
	var gap := drawn - wanted
	_expect(Vector3(gap.r, gap.g, gap.b).length() < 0.03, "the sky is %s, not %s" % [wanted, drawn])


func _photograph() -> void:
	var paths := OS.get_cmdline_user_args()
	if paths.is_empty() or has_meta("photographed"):
		return
	_battle.speed = 0.5
	while _battle.is_busy():
		await RenderingServer.frame_post_draw
		if len(_battle.draw_list()["texts"]) > 1:
			get_viewport().get_texture().get_image().save_png(paths[0])
			set_meta("photographed", true)
			break
	_battle.speed = 4.0


func _middle(node: Node) -> Vector2:
	var control: Control = node
	return control.get_global_transform() * (control.size / 2.0)


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func _expect(condition: Variant, what: String) -> void:
	if not condition:
		push_error("expected: ", what)
		get_tree().quit(1)
