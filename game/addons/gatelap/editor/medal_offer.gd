@tool
extends ConfirmationDialog
## Offers the pilot's medal times for a trial, and sets them if they are accepted.

signal applied(message: String)

## Where the times come from, as a sentence.
var basis := ""

var _with_author := CheckBox.new()


func propose(trial: Node, author: float, gold: float, silver: float, bronze: float) -> void:
	var text := Label.new()
	text.text = "Gold %.1f s, silver %.1f s, bronze %.1f s.\n" % [gold, silver, bronze]
	text.text += basis
	_with_author.text = "Also set the author time to the pilot's own %.3f s" % author
	# An author time that beats the pilot is kept, and one that is slower than gold cannot be.
	var old_author: float = trial.get_rules_info().author_time
	_with_author.button_pressed = old_author == 0.0 or old_author > author
	_with_author.disabled = old_author > gold
	if author == 0.0:
		_with_author.text = "Also clear the author time, which is slower than gold"
		_with_author.button_pressed = _with_author.disabled
		_with_author.visible = _with_author.disabled
	var rows := VBoxContainer.new()
	rows.add_child(text)
	rows.add_child(_with_author)
	add_child(rows)

	title = "Proposed medal times"
	ok_button_text = "Use them"
	confirmed.connect(_set_medals.bind(trial, author, gold, silver, bronze))
	confirmed.connect(queue_free)
	canceled.connect(queue_free)


func _set_medals(trial: Node, author: float, gold: float, silver: float, bronze: float) -> void:
	var editor := TimeTrialCourseEditor.new(trial, EditorInterface.get_editor_undo_redo())
	var author_time: float = author if _with_author.button_pressed else trial.author_time
	applied.emit(editor.set_medals_with_author(author_time, gold, silver, bronze).message)
