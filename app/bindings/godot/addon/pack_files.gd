extends RefCounted
## Gives packs real folders. The library cannot read inside an exported game, so such a game copies
## its packs to user:// when it first runs, and again after an update.

## Where the export puts the packs, and the list of their files with a digest of each.
const EXPORTED := "res://.cardtree/packs"
const LIST := "res://.cardtree/packs.json"
const COPIES := "user://cardtree_packs"


## The folder that a res://, user:// or system path stands for, once [method unpack] has succeeded.
static func real_path(path: String) -> String:
	if path.begins_with("res://") and FileAccess.file_exists(LIST):
		path = _copy_folder().path_join(path.trim_prefix("res://"))
	return ProjectSettings.globalize_path(path)


## Returns why it failed, or "".
static func unpack() -> String:
	if not FileAccess.file_exists(LIST):
		if OS.has_feature("editor"):
			return ""
		return "this game was exported without its packs: enable the cardtree plugin, and export again"
	var folder := _copy_folder()
	if DirAccess.dir_exists_absolute(folder):
		return ""
	# The copy gets its name only when it is whole.
	_remove(COPIES)
	var partial := COPIES.path_join("partial")
	var digests: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(LIST))
	for name: String in digests:
		var copy := partial.path_join(name)
		DirAccess.make_dir_recursive_absolute(copy.get_base_dir())
		var file := FileAccess.open(copy, FileAccess.WRITE)
		if file:
			file.store_buffer(FileAccess.get_file_as_bytes(EXPORTED.path_join(name)))
			file.close()
		if FileAccess.get_md5(copy) != digests[name]:
			return "cannot write %s: is the disk full?" % ProjectSettings.globalize_path(copy)
	if DirAccess.rename_absolute(partial, folder) != OK:
		return "cannot make %s" % ProjectSettings.globalize_path(folder)
	return ""


static func _copy_folder() -> String:
	return COPIES.path_join(FileAccess.get_md5(LIST))


static func _remove(path: String) -> void:
	var folder := DirAccess.open(path)
	if folder == null:
		return
	folder.include_hidden = true
	for file in folder.get_files():
		folder.remove(file)
	for inner in folder.get_directories():
		if folder.is_link(inner):
			folder.remove(inner)
		else:
			_remove(path.path_join(inner))
	DirAccess.remove_absolute(path)
