extends RefCounted
## Copies and pastes text. A page may not read the clipboard, so there it asks in a box.

## The old way of copying still works where a page is not trusted with the new one.
const COPIER := """
window.copyText = (text) => {
	const bySelection = () => {
		const box = document.body.appendChild(document.createElement('textarea'));
		box.value = text;
		box.select();
		document.execCommand('copy');
		box.remove();
		document.getElementById('canvas').focus();
	};
	if (navigator.clipboard) {
		navigator.clipboard.writeText(text).catch(bySelection);
	} else {
		bySelection();
	}
};
"""

## With no window there is no clipboard, so the text is only kept here.
static var _kept := ""

var _host: Host


func _init(host: Host) -> void:
	_host = host


func copy(text: String) -> void:
	if _host.is_web:
		JavaScriptBridge.eval(COPIER, true)
		JavaScriptBridge.get_interface("window").copyText(text)
	elif DisplayServer.has_feature(DisplayServer.FEATURE_CLIPBOARD):
		DisplayServer.clipboard_set(text)
	else:
		_kept = text


## Returns the text, or null if the player has thought better of it.
func paste() -> Variant:
	if _host.is_web:
		return JavaScriptBridge.get_interface("window").prompt(
			tr("Paste the code or the link here.")
		)
	if DisplayServer.has_feature(DisplayServer.FEATURE_CLIPBOARD):
		return DisplayServer.clipboard_get()
	return _kept
