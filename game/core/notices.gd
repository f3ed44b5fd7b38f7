extends RefCounted
## The licences of everything that the game is made with, for its credits and for its zips.

## Packaging writes the notices of the Rust libraries here, with a form feed between two sections.
const LIBRARIES := "res://library_notices.txt"
const OWN := """Brumacosta is Gatelap's game, and is under the MIT or Apache-2.0 licence.
Its art and its sounds are made in code.

It runs on the Godot Engine (godotengine.org), which is under the MIT licence.

It is written in Rust with godot-rust, which is under the Mozilla Public License 2.0. The source \
of godot-rust is at github.com/godot-rust/gdext.

Their notices follow."""


## Each section begins with its heading, on a line of its own.
static func sections() -> PackedStringArray:
	var found := PackedStringArray(["Brumacosta\n\n" + OWN, of_godot(), _parts_of_godot()])
	var licences := Engine.get_license_info()
	for licence: String in licences:
		found.append("%s, for parts of Godot\n\n%s" % [licence, licences[licence]])
	if FileAccess.file_exists(LIBRARIES):
		found.append_array(FileAccess.get_file_as_string(LIBRARIES).split("\f", false))
	return found


static func of_godot() -> String:
	return "Godot Engine\n\n" + Engine.get_license_text()


static func _parts_of_godot() -> String:
	var lines := PackedStringArray(["Parts of Godot"])
	for component in Engine.get_copyright_info():
		lines.append("\n" + component.name)
		for part: Dictionary in component.parts:
			for holder: String in part.copyright:
				lines.append("Copyright " + holder)
			lines.append("Licence: " + part.license)
	return "\n".join(lines)
