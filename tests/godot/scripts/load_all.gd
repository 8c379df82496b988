extends SceneTree
## Compiles each script of the project, and loads each scene.


func _init() -> void:
	var count := _load_all("res://")
	print("godot: %d scripts and scenes loaded" % count)
	quit(0 if count else 1)


func _load_all(folder: String) -> int:
	var count := 0
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() in ["gd", "tscn"] and load(folder.path_join(file)):
			count += 1
	for inner in DirAccess.get_directories_at(folder):
		count += _load_all(folder.path_join(inner))
	return count
