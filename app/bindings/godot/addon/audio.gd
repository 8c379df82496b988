class_name CardtreeAudio
extends Node2D
## Plays a battle's sounds, music and ambience. Put it where the [CardtreeStage] is: sounds come
## from their places on the stage.

@export var battle: CardtreeBattle
@export var sound_bus := &"Master"
@export var music_bus := &"Master"

var _sounds: Dictionary[String, AudioStream] = {}
var _loops: Array[Dictionary] = [{}, {}]
var _players: Array[AudioStreamPlayer] = [null, null]


func _ready() -> void:
	if battle:
		battle.sound_played.connect(_play)
		battle.advanced.connect(_follow_soundtrack)


func _play(sound: Dictionary) -> void:
	var file: String = sound["file"]
	var pan: float = sound["pan"]
	if file not in _sounds:
		_sounds[file] = _read(file, false)
	if _sounds[file] == null:
		return
	var player := AudioStreamPlayer2D.new()
	player.stream = _sounds[file]
	player.bus = sound_bus
	player.volume_linear = sound["volume"]
	player.pitch_scale = sound["pitch"]
	player.position = CardtreeStage.SIZE * Vector2(1.0 + pan, 1.0) / 2.0
	player.attenuation = 0.0
	player.max_distance = INF
	player.finished.connect(player.queue_free)
	add_child(player)
	player.play()


func _follow_soundtrack() -> void:
	var wanted: Array[Dictionary] = [battle.music, battle.ambience]
	for place in wanted.size():
		if wanted[place].get("file") != _loops[place].get("file"):
			_replace_loop(place, wanted[place])


func _replace_loop(place: int, loop: Dictionary) -> void:
	var seconds: float = (loop if loop else _loops[place])["fade_ms"] / 1000.0
	var old := _players[place]
	if old:
		var fade := create_tween()
		fade.tween_property(old, "volume_linear", 0.0, seconds)
		fade.tween_callback(old.queue_free)
	_loops[place] = loop
	_players[place] = null
	if loop:
		var file: String = loop["file"]
		var player := AudioStreamPlayer.new()
		player.stream = _read(file, true)
		player.bus = music_bus
		player.volume_linear = 0.0
		player.autoplay = true
		add_child(player)
		player.create_tween().tween_property(player, "volume_linear", loop["volume"], seconds)
		_players[place] = player


static func _read(file: String, is_loop: bool) -> AudioStream:
	var bytes := FileAccess.get_file_as_bytes(file)
	if bytes.slice(0, 4).get_string_from_ascii() != "OggS":
		const ONCE := 1
		const FORWARD := 2
		return AudioStreamWAV.load_from_buffer(bytes, {"edit/loop_mode": FORWARD if is_loop else ONCE})
	var stream := AudioStreamOggVorbis.load_from_buffer(bytes)
	if stream:
		stream.loop = is_loop
	return stream
