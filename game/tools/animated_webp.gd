extends RefCounted
## Joins frames into an animated WebP file that loops. Godot encodes each, and this adds the
## container of Google's "WebP Container Specification".

## A still file begins with "RIFF", its length and "WEBP".
const STILL_HEADER := 12
const IS_ANIMATED := 0x02
const DOES_NOT_BLEND := 0x02

var _size: Vector2i
var _milliseconds: int
var _quality: float
var _frames := PackedByteArray()


func _init(size: Vector2i, milliseconds_a_frame: int, quality: float) -> void:
	_size = size
	_milliseconds = milliseconds_a_frame
	_quality = quality


func add(image: Image) -> void:
	image.convert(Image.FORMAT_RGB8)
	image.resize(_size.x, _size.y, Image.INTERPOLATE_LANCZOS)
	var frame := _three_bytes_each([0, 0, _size.x - 1, _size.y - 1, _milliseconds])
	frame.append(DOES_NOT_BLEND)
	frame.append_array(image.save_webp_to_buffer(true, _quality).slice(STILL_HEADER))
	_frames.append_array(_chunk("ANMF", frame))


func save(path: String) -> void:
	var canvas := PackedByteArray([IS_ANIMATED, 0, 0, 0])
	canvas.append_array(_three_bytes_each([_size.x - 1, _size.y - 1]))
	# A black background, and no limit to the loops.
	var looping := PackedByteArray([0, 0, 0, 255, 0, 0])
	var body := (
		"WEBP".to_ascii_buffer() + _chunk("VP8X", canvas) + _chunk("ANIM", looping) + _frames
	)
	FileAccess.open(path, FileAccess.WRITE).store_buffer(_chunk("RIFF", body))


## Every payload here has an even length, so none needs padding.
func _chunk(tag: String, payload: PackedByteArray) -> PackedByteArray:
	return tag.to_ascii_buffer() + PackedInt32Array([payload.size()]).to_byte_array() + payload


func _three_bytes_each(numbers: Array[int]) -> PackedByteArray:
	var bytes := PackedByteArray()
	for number in numbers:
		bytes.append_array([number & 0xFF, number >> 8 & 0xFF, number >> 16])
	return bytes
