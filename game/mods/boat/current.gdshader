// Arrows of foam that drift with a current. They are opaque, so that the sea cannot hide them.
shader_type spatial;
render_mode unshaded, fog_disabled;

#include "res://look/light.gdshaderinc"

uniform float speed;

// Metres to the right of the patch's middle and ahead of it, and half of the patch's size.
varying vec2 metres;
varying vec2 half_size;
varying float haze;

const float SPACING = 2.4;

void vertex() {
	half_size = vec2(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[2].xyz)) / 2.0;
	metres = vec2(VERTEX.x, -VERTEX.z) * 2.0 * half_size;
	VERTEX.y = 0.11;
	haze = haze_at((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz - CAMERA_POSITION_WORLD);
}

void fragment() {
	vec2 room = half_size - abs(metres);
	float along = fract((metres.y + 0.7 * abs(metres.x) - TIME * speed) / SPACING);
	float thickness = 0.3 * smoothstep(0.2, 1.6, room.x) * smoothstep(0.0, 2.0, room.y);
	if (along >= thickness) {
		discard;
	}
	ALBEDO = mix(vec3(0.93, 1.0, 1.0), HAZE, haze);
}
