@tool
extends EditorExportPlugin
## Puts every pack of the project into an exported game, byte for byte. Godot by itself would
## export only what it has made of the images and sounds.

const PackFiles := preload("pack_files.gd")


func _get_name() -> String:
	return "cardtree"


func _export_begin(_features: PackedStringArray, _debug: bool, _path: String, _flags: int) -> void:
	var digests: Dictionary[String, String] = {}
	for file in _pack_files("res://", false):
		var name := file.trim_prefix("res://")
		digests[name] = FileAccess.get_md5(file)
		add_file(PackFiles.EXPORTED.path_join(name), FileAccess.get_file_as_bytes(file), false)
	add_file(PackFiles.LIST, JSON.stringify(digests).to_utf8_buffer(), false)


func _pack_files(folder: String, in_pack: bool) -> PackedStringArray:
	var files := PackedStringArray()
	in_pack = in_pack or FileAccess.file_exists(folder.path_join("pack.json"))
	if in_pack:
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() != "import":
				files.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		files.append_array(_pack_files(folder.path_join(inner), in_pack))
	return files
