extends SceneTree
## Makes each of GDScript's warnings an error in this project, in add-ons too.

## `:=` is as static as a written type, and Godot's own methods return much that nobody needs.
const LEFT_OFF: Array[String] = ["inferred_declaration", "return_value_discarded"]
const WARNINGS := "debug/gdscript/warnings/"
const AS_ERROR := 2


func _init() -> void:
	for property in ProjectSettings.get_property_list():
		var name: String = property["name"]
		if name.begins_with(WARNINGS) and property["type"] == TYPE_INT and name.get_file() not in LEFT_OFF:
			ProjectSettings.set_setting(name, AS_ERROR)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	quit(ProjectSettings.save())
