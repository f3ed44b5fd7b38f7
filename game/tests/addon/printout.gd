extends Logger
## Keeps what is printed, between OS.add_logger() and OS.remove_logger().

var lines := PackedStringArray()


func _log_message(message: String, _is_error: bool) -> void:
	lines.append(message)
