class_name Host
extends RefCounted
## What the game runs on, and what it can do there. The menus offer only what will work.

## It runs in a browser.
var is_web := OS.has_feature("web")
## It is played by touch, on a device that may be slow.
var is_phone := OS.has_feature("mobile")
## A page is closed by its tab, and Apple does not let an app quit.
var can_quit := not is_web and not OS.has_feature("ios")
## A phone's app always fills the screen, and an iPhone's browser never does.
var can_fill_screen := not is_phone
## Files can be dropped on the window.
var takes_drops := not is_phone
## The player can be shown a folder of the game's.
var can_show_folders := not is_web and not is_phone
## The player can be asked for a file, and can be given one.
var can_pick_files := is_web or DisplayServer.has_feature(DisplayServer.FEATURE_NATIVE_DIALOG_FILE)
## The address of the game's page, if it has one.
var address := ""


func _init() -> void:
	if is_web:
		is_phone = _page_says("matchMedia('(pointer: coarse)').matches")
		can_fill_screen = _page_says("document.fullscreenEnabled")
		takes_drops = not is_phone
		address = JavaScriptBridge.eval("location.origin + location.pathname", true)


## Whether a key belongs to the device, like a phone's volume and Back keys, and not to a keyboard.
static func is_system_key(event: InputEventKey) -> bool:
	var key := event.physical_keycode if event.physical_keycode else event.keycode
	var is_media_key := key >= KEY_BACK and key <= KEY_LAUNCHF
	return is_media_key or key in [KEY_NONE, KEY_UNKNOWN, KEY_MENU]


static func _page_says(condition: String) -> bool:
	var answer: Variant = JavaScriptBridge.eval("%s ? 1 : 0" % condition, true)
	return answer != null and int(answer) == 1
