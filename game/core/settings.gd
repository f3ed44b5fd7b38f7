class_name Settings
extends RefCounted
## The player's settings, kept as JSON. A value that makes no sense gives way to its default.

signal changed

const VERSION := 1
const PATH := "user://settings.json"
const CHOICES := {
	"language": ["en", "es"],
	"quality": ["high", "low"],
	"text_size": ["normal", "large", "largest"],
}
const RANGES := {
	"master_volume": Vector2(0, 1),
	"music_volume": Vector2(0, 1),
	"effects_volume": Vector2(0, 1),
	"ambience_volume": Vector2(0, 1),
	"sensitivity": Vector2(0.25, 3),
}

## Whether changes are written to the file.
var is_saved := true
var problems := PackedStringArray()

var _path: String
var _stored := {}
var _defaults := {
	"language": "es" if OS.get_locale_language() == "es" else "en",
	"quality": "low" if Host.new().is_phone else "high",
	"fullscreen": false,
	"master_volume": 1.0,
	"music_volume": 1.0,
	"effects_volume": 1.0,
	"ambience_volume": 0.8,
	"sensitivity": 1.0,
	"invert_look": false,
	"text_size": "normal",
	"reduced_motion": false,
	"speed_effects": true,
	"look": "",
	"has_played": false,
	"last_course": "",
	"medal_ghost": true,
	"author_ghost": false,
	"friend_ghosts": true,
	"bindings": {},
}


func _init(path := PATH) -> void:
	_path = path
	if not FileAccess.file_exists(path):
		return
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(path)) != OK or json.data is not Dictionary:
		DirAccess.rename_absolute(path, path + ".damaged")
		problems.append(
			(
				"The settings are damaged, and are kept as %s.damaged."
				% ProjectSettings.globalize_path(path)
			)
		)
		return
	_stored = json.data
	if str(_stored.get("version")).to_int() > VERSION:
		is_saved = false
		problems.append("The settings are from a newer version, so changes last until you quit.")


func read(key: String) -> Variant:
	var value: Variant = _stored.get(key)
	if typeof(value) != typeof(_defaults[key]) or key in CHOICES and value not in CHOICES[key]:
		return _defaults[key]
	return clampf(value, RANGES[key].x, RANGES[key].y) if key in RANGES else value


## Whether the view widens, rolls and streaks with speed.
func shows_speed() -> bool:
	return read("speed_effects") and not read("reduced_motion")


func write(key: String, value: Variant) -> void:
	remember(key, value)
	changed.emit()


## Stores a value that changes nothing in the game.
func remember(key: String, value: Variant) -> void:
	_stored[key] = value
	_stored["version"] = VERSION
	var file := FileAccess.open(_path + ".new", FileAccess.WRITE) if is_saved else null
	if file and file.store_string(JSON.stringify(_stored, "\t")):
		file.close()
		DirAccess.rename_absolute(_path + ".new", _path)
