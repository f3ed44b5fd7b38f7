@tool
extends Node
## Sets up the editor tools.
##
## The extension adds this node to the editor, so there is no plugin to switch on. That happens
## before the editor has looked for script classes, so no script that is preloaded may name one.

# The underscore keeps a game's own class names from hiding these.
# gdlint: disable=load-constant-name
const _Drawing := preload("drawing.gd")
const _Inspector := preload("inspector.gd")
const _Exporter := preload("exporter.gd")
const _ExportCheck := preload("export_check.gd")
const _ExportScripts := preload("export_scripts.gd")

var _plugin: EditorPlugin
var _drawing: _Drawing
var _inspector := _Inspector.new()
var _exporters: Array[EditorExportPlugin] = [
	_Exporter.new(), _ExportCheck.new(), _ExportScripts.new()
]


func _enter_tree() -> void:
	_plugin = get_parent()
	_inspector.host = self
	_plugin.add_inspector_plugin(_inspector)
	for exporter in _exporters:
		_plugin.add_export_plugin(exporter)


func _ready() -> void:
	_drawing = _Drawing.new(_plugin)
	add_child(_drawing)
	_inspector.checked.connect(_drawing.mark_faults)


func _exit_tree() -> void:
	_plugin.remove_inspector_plugin(_inspector)
	for exporter in _exporters:
		_plugin.remove_export_plugin(exporter)


func canvas_input(event: InputEvent) -> bool:
	return _drawing.overlay.take(event)


func canvas_draw(canvas: Control) -> void:
	_drawing.overlay.draw(canvas)
