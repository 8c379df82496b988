class_name CardtreeContent
extends RefCounted
## Loaded packs, with their texts and art. Several battles may share one.

const Failure := preload("failure.gd")
const PackFiles := preload("pack_files.gd")

## Why the latest call failed, with any file, line and hint.
var error: String:
	get:
		return _failure.message

var _failure := Failure.new("no packs are loaded")
var _handle: CardtreeNative
var _actions: Array[Array] = []
var _pictures: Dictionary[int, Texture2D] = {}
var _sprites: Dictionary[int, Texture2D] = {}


## Registers the native action [code]game:<id>[/code], for the next [method load_packs].
## [param run] takes a [CardtreeCall], and returns an Array with one int for each of
## [param results]. It must depend on the call alone, since previews and bots run it too.
func add_action(
	id: String,
	run: Callable,
	params: PackedStringArray = [],
	results: PackedStringArray = [],
	performs: PackedStringArray = []
) -> void:
	var declaration := {"id": id, "params": params, "results": results, "performs": performs}
	var wrapped := CardtreeCall._run.bind(run, params)
	_actions.append([JSON.stringify(declaration), wrapped, params.size(), results.size()])


## Loads [code]std[/code], and then these folders in order.
func load_packs(folders: PackedStringArray) -> bool:
	var problem := "name at least one pack's folder" if folders.is_empty() else PackFiles.unpack()
	if problem:
		return _failure.report(problem)
	var script: Script = get_script()
	var data := script.resource_path.get_base_dir().path_join("data")
	var loader: CardtreeNative = CardtreeNative.loader_new(PackFiles.real_path(data))
	for folder in folders:
		if not CardtreeNative.loader_add_folder(loader, PackFiles.real_path(folder)):
			return _failure.report()
	for action in _actions:
		if not CardtreeNative.loader_add_action(loader, action[0], action[1], action[2], action[3]):
			return _failure.report()
	var loaded: CardtreeNative = CardtreeNative.content_load(loader)
	if loaded == null:
		return _failure.report()
	_failure.missing = ""
	_handle = loaded
	_pictures.clear()
	_sprites.clear()
	return true


## The [code]packs[/code], [code]languages[/code] and [code]warnings[/code], and in
## [code]ids[/code] the full ids of each section.
func info() -> Dictionary:
	return _failure.check(CardtreeNative.content_info(_handle), {})


## A definition's [code]name[/code], [code]text[/code] and [code]body[/code], outside any battle.
## [param section] is a key of a pack, such as "cards".
func describe(section: String, id: String, language := "en") -> Dictionary:
	return _failure.check(CardtreeNative.content_describe(_handle, section, id, language), {})


## The picture or icon of a definition, or null if it has none. The section "icons" gives any icon.
func art(section: String, id: String) -> Texture2D:
	var number: int = _failure.check(CardtreeNative.content_art(_handle, section, id), 0)
	return texture(number) if number else null


## The texture that a draw list names by this number, or null if there is none.
func texture(number: int, premultiplied := false) -> Texture2D:
	var cache := _sprites if premultiplied else _pictures
	if number not in cache:
		var decoded: Dictionary = _failure.check(CardtreeNative.content_texture(_handle, number), {})
		cache[number] = _upload(decoded, premultiplied) if decoded else null
	return cache[number]


static func _upload(decoded: Dictionary, premultiplied: bool) -> Texture2D:
	var width: int = decoded["width"]
	var height: int = decoded["height"]
	var rgba: PackedByteArray = decoded["rgba"]
	var image := Image.create_from_data(width, height, false, Image.FORMAT_RGBA8, rgba)
	if premultiplied:
		image.premultiply_alpha()
	else:
		image.fix_alpha_edges()
	var filtered := CanvasTexture.new()
	filtered.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	if decoded["smooth"]:
		image.generate_mipmaps()
		filtered.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR_WITH_MIPMAPS
	filtered.diffuse_texture = ImageTexture.create_from_image(image)
	return filtered
