extends SceneTree
## Runs each method whose name begins with `test_`, on a battle node of its own.

var _battle: CardtreeBattle
var _sample := CardtreeContent.new()
var _heard := []


func _init() -> void:
	_sample.load_packs(["res://packs/sample"])
	var count := 0
	for method in get_method_list():
		var name: String = method["name"]
		if name.begins_with("test_"):
			_battle = CardtreeBattle.new()
			_battle.content = _sample
			_heard = []
			call(name)
			_battle.free()
			count += 1
	print("godot: ran %d tests of the add-on" % count)
	quit()


func test_replays_give_the_hashes_and_markers_of_cpp() -> void:
	var by_kind: Array[Signal] = [
		_battle.node_started,
		_battle.part_started,
		_battle.change_shown,
		_battle.cue_reached,
		_battle.node_ended
	]
	for kind in by_kind.size():
		by_kind[kind].connect(
			func(marker: CardtreeMarker) -> void:
				_heard.append(
					PackedInt64Array([kind, marker.at_ms, marker.tree, marker.node, marker.index])
				)
		)
	var lines := FileAccess.get_file_as_string("res://expected.jsonl").split("\n", false)
	var count := 0
	for line in lines:
		var expected: Dictionary = JSON.parse_string(line)
		var file: String = expected["file"]
		var markers: Array = expected["markers"]
		_heard = []
		_same(_battle.load_replay(FileAccess.get_file_as_string(file), 0), true)
		var hashes := [_battle.state()["hash"]]
		for command: String in expected["commands"]:
			_battle.apply(command)
			hashes.append(_battle.state()["hash"])
			_battle.advance(100)
		while _battle.is_busy():
			_battle.advance(333)
		_same(hashes, expected["hashes"])
		_same(_heard, markers.map(func(row: Array) -> PackedInt64Array: return PackedInt64Array(row)))
		count += _heard.size()
	_same(count > 0, true)
	print("godot: %d replays give the hashes and the %d markers of C++" % [lines.size(), count])


func test_state_and_words() -> void:
	_battle.language = "ko"
	_battle.start("sample", 0, {"heroes": [{"id": "tallow", "hp": 50}]})
	_same(_battle.state()["heroes"][0]["hp"], 50)
	_same("end" in _battle.legal_commands(), true)
	_same(_battle.preview("play slash#7")["next_targets"], ["enemy 0", "enemy 1"])
	_same(_battle.captions().any(func(one: Dictionary) -> bool: return one["name"] == "탤로"), true)
	_same(_sample.describe("cards", "slash")["text"], "Deal 8 damage.")
	_same(_sample.info()["packs"][1]["id"], "sample")
	_same(_sample.art("cards", "slash").get_size(), Vector2(320, 200))


func test_a_marker_tells_what_happened() -> void:
	_battle.start("sample")
	_battle.skip()
	_battle.change_shown.connect(
		func(marker: CardtreeMarker) -> void:
			if marker.change["field"] == "hp":
				_heard.append([marker.action, marker.source, marker.targets[0], marker.change["to"]])
	)
	_battle.apply("play slash 0")
	_same(_battle.shown()["enemies"][0]["hp"], 38)
	_battle.advance(10000)
	_same(_heard, [["std:attack", "hero 0", "enemy 0", 30], ["std:damage", "hero 0", "enemy 0", 27]])
	_same(_battle.timed_tree(1)["end_ms"], 961)


func test_each_tree_ends_once_however_the_clock_moves() -> void:
	_battle.tree_ended.connect(func(tree: int) -> void: _heard.append(tree))
	_battle.settled.connect(func() -> void: _heard.append("settled"))
	_battle.start("sample")
	_battle.apply("play slash 0")
	_battle.tree_ended.connect(func(_tree: int) -> void: _battle.apply("end"), CONNECT_ONE_SHOT)
	_battle.part_started.connect(
		func(marker: CardtreeMarker) -> void:
			if marker.tree == 2:
				_battle.skip()
	)
	for frame in 3:
		_battle.advance(10000)
	_same(_heard, [0, 1, 2, "settled"])
	_battle.seek(0)
	_same(_battle.is_busy(), true)
	_battle.skip()
	_same(_heard.slice(4), [0, 1, 2, "settled"])


func test_the_next_battle_loads_other_packs() -> void:
	_start_dice(func(_roll: CardtreeCall) -> Array: return [0])
	_battle.packs = ["res://packs/sample"]
	_same(_battle.start("sample"), true)


func test_a_save_goes_on() -> void:
	_battle.start("sample", -1)
	_battle.apply("end")
	var before := _battle.state()
	_same(_battle.load_replay(_battle.save()), true)
	_same(_battle.state(), before)


func test_a_failure_names_its_cause() -> void:
	_fails(_battle.apply.bind("end"), "no battle has been started")
	_battle.start("sample")
	_same(_battle.apply("play kindle"), false)
	_same("kindle" in _battle.error, true)
	_fails(_battle.apply.bind("춤"), "춤")
	_fails(_battle.start.bind("sampel"), "sampel")
	_fails(_battle.load_replay.bind("{"), "error")
	_fails(_battle.timed_tree.bind(1 << 32), "tree")
	_battle.viewer = 9
	_fails(_battle.start.bind("sample"), "viewer")
	_same(_battle.apply("end"), true)
	_battle.content = CardtreeContent.new()
	_fails(_battle.start.bind("sample"), "at least one pack")
	_battle.packs = ["res://nowhere"]
	_fails(_battle.start.bind("sample"), "nowhere")


func test_a_bot_of_no_kind_says_so() -> void:
	_battle.start("sample")
	Engine.print_error_messages = false
	var bot := CardtreeBot.new("gredy")
	var command := bot.decide(_battle)
	Engine.print_error_messages = true
	_same([command, "gredy" in bot.error], ["", true])


func test_a_spectator_cannot_act() -> void:
	_battle.viewer = CardtreeBattle.SPECTATOR
	_battle.start("sample")
	_same(_battle.legal_commands().size(), 0)
	_same(CardtreeBot.new("random").decide(_battle), "")


func test_a_bot_thinks_on_a_thread() -> void:
	_battle.start("sample")
	var bot := CardtreeBot.new("greedy")
	var thread := Thread.new()
	thread.start(bot.decide.bind(_battle))
	var command: String = thread.wait_to_finish()
	_same(_battle.apply(command), true)


func test_a_native_action_rolls_and_performs() -> void:
	_start_dice(
		func(roll: CardtreeCall) -> Array:
			var before := roll.read(roll.target, "hp")
			for die in roll.arguments["dice"]:
				roll.perform("attack", 1 + roll.roll(6), roll.target)
			return [before - roll.read(roll.target, "hp")]
	)
	_same(_battle.apply("play gamble"), true)
	var node: Dictionary = _battle.timed_tree(1)["children"][0]["children"][0]["children"][0]
	_same(len(node["children"]), 2)
	_same(node["results"]["pips"], 30 - _battle.state()["enemies"][0]["hp"])


func test_a_mistake_in_a_native_action_faults_its_command() -> void:
	for results: Variant in [null, [], ["six"], [1 << 40]]:
		_start_dice(func(_roll: CardtreeCall) -> Variant: return results)
		_fails(_battle.apply.bind("play gamble"), "one number for each result")
	_start_dice(func(roll: CardtreeCall) -> Array: return [roll.roll(0)])
	_fails(_battle.apply.bind("play gamble"), "bound")
	_same(_battle.state()["step"], 0)


func _start_dice(run: Callable) -> void:
	_battle.content = CardtreeContent.new()
	_battle.content.add_action("roll_dice", run, ["dice"], ["pips"], ["attack"])
	_battle.packs = ["res://packs/dice"]
	_battle.start("table", 7)


func _fails(attempt: Callable, words: String) -> void:
	Engine.print_error_messages = false
	var result: Variant = attempt.call()
	Engine.print_error_messages = true
	if result or words not in _battle.error:
		push_error("expected a failure with '%s', and got %s: %s" % [words, result, _battle.error])


func _same(actual: Variant, expected: Variant) -> void:
	if typeof(actual) != typeof(expected) or actual != expected:
		push_error("expected %s, and got %s" % [str(expected).left(500), str(actual).left(500)])
