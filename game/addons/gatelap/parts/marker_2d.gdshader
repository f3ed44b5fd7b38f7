// Fades a 2D marker where it would hide the racer.
shader_type canvas_item;

// A sprite is often much larger than the figure on it, so a gate behind it must not vanish.
const float FAINTEST = 0.2;

uniform bool has_racer = false;
// From global space to one in which the box around the racer reaches from -1 to 1.
uniform mat4 to_racer;

varying vec2 place;

void vertex() {
	place = (to_racer * MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy;
}

void fragment() {
	if (has_racer) {
		COLOR.a *= mix(FAINTEST, 1.0, smoothstep(1.0, 1.2, max(abs(place.x), abs(place.y))));
	}
}
