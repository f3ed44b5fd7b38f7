@tool
extends EditorPlugin
## Opens the help page of each class of the addon as a user would, and reads what the editor shows.

const INTERNAL: Array[String] = [
	"TimeTrialTicker", "TimeTrialEditorPlugin", "TimeTrialHost", "TimeTrialInputTap"
]
const DEADLINE_MSEC := 200_000
const SECONDS_BETWEEN_ASKS := 0.25
## Rust's strings and types, markup that was not understood, and the editor's word for a gap.
const FLAWS := (
	'\\br"|\\bGd ?<|PhantomVar|\\bf64\\b|\\bGString\\b|\\*/|'
	+ "\\[(member|method|signal|param|enum|constant|code|br)\\b|"
	+ "There is currently no description"
)

var _flaws := RegEx.create_from_string(FLAWS)


func _ready() -> void:
	# The launch that only fills the help's cache has no window.
	if DisplayServer.get_name() == "headless":
		return
	# An editor that has no focus would sleep between frames.
	var settings := EditorInterface.get_editor_settings()
	settings.set_setting("interface/editor/unfocused_low_processor_mode_sleep_usec", 1000)
	await get_tree().process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var passed := 0
	var failed := 0
	for title in _classes():
		var flaws := _flaws_in(await _read_page(title))
		if flaws:
			failed += 1
			print("FAILED the help of %s:\n  %s" % [title, "\n  ".join(flaws)])
		else:
			passed += 1
	print("%d passed, %d failed" % [passed, failed])
	get_tree().quit(1 if failed or not passed else 0)


func _classes() -> Array[String]:
	var titles := ClassDB.get_class_list()
	for entry in ProjectSettings.get_global_class_list():
		titles.append(entry.class)
	var ours: Array[String] = []
	for title in titles:
		if title.begins_with("TimeTrial") and title not in INTERNAL:
			ours.append(title)
	return ours


## The help of scripts is made in the background, so a page may need asking for more than once.
func _read_page(title: String) -> String:
	var scripts := EditorInterface.get_script_editor()
	while Time.get_ticks_msec() < DEADLINE_MSEC:
		scripts.goto_help("class_name:" + title)
		await get_tree().process_frame
		# Asking too early leaves an empty page with the class's name, so the heading decides.
		for page in scripts.find_children("*", "EditorHelp", true, false):
			var label: RichTextLabel = page.find_children("*", "RichTextLabel", false, false)[0]
			# A page is laid out on a thread, and asking for another meanwhile can crash the editor.
			while label.is_visible_in_tree() and not label.is_finished():
				await get_tree().process_frame
			var text := label.get_parsed_text()
			if text.strip_edges().get_slice("\n", 0).strip_edges().ends_with(title):
				return text
		await get_tree().create_timer(SECONDS_BETWEEN_ASKS).timeout
	return ""


func _flaws_in(page: String) -> PackedStringArray:
	if page.is_empty():
		return ["the page does not open"]
	var flaws := PackedStringArray()
	for found in _flaws.search_all(page):
		flaws.append(page.substr(maxi(found.get_start() - 80, 0), 120).c_escape())
	return flaws
