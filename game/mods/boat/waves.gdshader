// Rolling crests, with nothing between them. They are opaque, so that the sea cannot hide them.
shader_type spatial;
render_mode unshaded, fog_disabled;

#include "res://look/light.gdshaderinc"

uniform float wave_length;
// How far the crests have come, in metres.
uniform float rolled = 0.0;

// Metres to the right of the patch's middle and ahead of it.
varying vec2 metres;
varying float strength;
varying float haze;

const float HEIGHT = 0.42;

// Wave lengths ahead of the nearest crest, from -0.5 to 0.5.
float ahead_of_crest(float along) {
	return fract((along - rolled) / wave_length + 0.5) - 0.5;
}

float swell(float ahead) {
	return ahead > 0.0 ? smoothstep(0.3, 0.0, ahead) : smoothstep(-0.22, 0.0, ahead);
}

void vertex() {
	vec2 half_size = vec2(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[2].xyz)) / 2.0;
	metres = vec2(VERTEX.x, -VERTEX.z) * 2.0 * half_size;
	vec2 room = half_size - abs(metres);
	strength = smoothstep(0.0, 2.5, room.x) * smoothstep(0.0, 2.5, room.y);
	VERTEX.y = 0.03 + HEIGHT * strength * swell(ahead_of_crest(metres.y));
	haze = haze_at((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz - CAMERA_POSITION_WORLD);
}

void fragment() {
	float ahead = ahead_of_crest(metres.y);
	float height = swell(ahead) * strength;
	if (height < 0.14) {
		discard;
	}
	float ragged = 0.05 * sin(metres.x * 2.1 + TIME * 2.0) + 0.04 * sin(metres.x * 5.3 - TIME * 3.0);
	vec3 water = mix(vec3(0.14, 0.58, 0.78), vec3(0.3, 0.8, 0.85), height);
	ALBEDO = mix(height > 0.82 + ragged ? vec3(1.0) : water, HAZE, haze);
}
