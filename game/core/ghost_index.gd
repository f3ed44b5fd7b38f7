extends RefCounted
## Remembers what each file in the ghost folder holds, so that only a new or changed one is read.
##
## It is only a cache. If its file is lost or damaged, the ghosts are read again.

const PATH := "user://ghost_index.json"

var _entries: Dictionary[String, Entry] = {}
var _saved_text := ""


class Entry:
	var file := ""
	## The file's size and date when it was read.
	var stamp := ""
	## Empty if the file is no ghost.
	var fingerprint := ""
	var time := 0.0
	## A hash of the course on which the ghost did not stand, if that has happened.
	var refused_on := ""


func _init() -> void:
	if not FileAccess.file_exists(PATH):
		return
	_saved_text = FileAccess.get_file_as_string(PATH)
	var json := JSON.new()
	if json.parse(_saved_text) != OK or json.data is not Dictionary:
		return
	for file: String in json.data:
		var fields: Variant = json.data[file]
		if fields is Dictionary and fields.get("time") is float:
			var entry := Entry.new()
			entry.file = file
			entry.stamp = str(fields.get("stamp"))
			entry.fingerprint = str(fields.get("fingerprint"))
			entry.time = fields.time
			entry.refused_on = str(fields.get("refused_on"))
			_entries[file] = entry


## What is known of a file, or null if it is new or has changed.
func find(file: String, stamp: String) -> Entry:
	var entry: Entry = _entries.get(file)
	return entry if entry and entry.stamp == stamp else null


## Keeps exactly these entries for the next time.
func save(entries: Array[Entry]) -> void:
	var data := {}
	for entry in entries:
		data[entry.file] = {
			"stamp": entry.stamp,
			"fingerprint": entry.fingerprint,
			"time": entry.time,
			"refused_on": entry.refused_on,
		}
	var text := JSON.stringify(data, "\t")
	if text == _saved_text:
		return
	var file := FileAccess.open(PATH, FileAccess.WRITE)
	if file:
		file.store_string(text)
