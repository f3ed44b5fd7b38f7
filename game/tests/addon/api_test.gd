extends TestCase
## Scripts are written against this listing, so a line may be added to it and never changed or
## removed.

const Declarations := preload("api/declarations.gd")
const Observer := preload("api/observer.gd")
const Releases := preload("releases.gd")
const LISTING := "res://tests/addon/api.txt"


func read_lines(path: String) -> PackedStringArray:
	return FileAccess.get_file_as_string(path).split("\n", false)


func missing_from(lines: PackedStringArray, wanted: PackedStringArray) -> Array:
	return Array(wanted).filter(func(line: String) -> bool: return line not in lines)


func test_the_listing_is_the_api() -> void:
	var observer := Observer.new()
	add_child(observer)
	var lines := Declarations.list() + await observer.list()
	lines.sort()
	if OS.has_environment("GATELAP_WRITE_API"):
		write_file(LISTING, "\n".join(lines) + "\n")
	var listed := read_lines(LISTING)
	equal(missing_from(lines, listed), [])
	equal(missing_from(listed, lines), [])


## GATELAP_WRITE_API never rewrites a release's copy, so it cannot hide a line that has gone.
func test_the_listing_holds_every_line_of_every_release() -> void:
	for folder in Releases.folders():
		var released := read_lines(folder.path_join("api.txt"))
		check(not released.is_empty(), "%s has no listing" % folder)
		equal(missing_from(read_lines(LISTING), released), [])
