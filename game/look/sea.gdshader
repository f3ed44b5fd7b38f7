shader_type spatial;
render_mode unshaded, fog_disabled;

#include "light.gdshaderinc"

uniform sampler2D ground_map : filter_linear, repeat_disable;

varying vec3 place;
varying float haze;
// How nearly the camera looks toward the sun.
varying float glitter;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	haze = air_at(place, CAMERA_POSITION_WORLD);
	glitter = pow(max(dot(normalize(VERTEX.xz + 0.001), normalize(SUN.xz)), 0.0), 10.0) * (1.0 - SUN.y);
	float swell = sin(TIME * 0.9 + place.x * 0.11) + sin(TIME * 0.7 + place.z * 0.14);
	VERTEX.y += 0.04 * swell;
}

// Like a sine with a period of 1, for far less.
vec2 wave(vec2 phase) {
	vec2 ramp = abs(fract(phase) * 2.0 - 1.0);
	return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

void fragment() {
	vec4 map = texture(ground_map, on_map(place));
	float deep = map.b;
	vec3 colour = mix(vec3(0.4, 0.88, 0.84), vec3(0.13, 0.56, 0.77), smoothstep(0.15, 0.85, deep));

	vec2 drift = wave(place.zx * vec2(0.043, 0.031) + TIME * 0.04);
	vec2 ripple = wave(place.xz * vec2(0.09, 0.23) + drift * vec2(0.5, 0.8) + TIME * vec2(0.05, 0.16));
	float crest = ripple.x * 0.3 + ripple.y * 0.55 + drift.x * drift.y * 0.22;
	float near = max(1.0 - haze * 6.0, 0.0);
	colour += near * (0.025 * step(0.25, crest) + 0.2 * clamp((crest - 0.88) * 30.0, 0.0, 1.0));

	float roll = fract(deep * 7.0 + TIME * 0.16 + map.a * 0.6);
	float foam = max(step(0.86, roll) * clamp((0.2 - deep) * 22.0, 0.0, 1.0), step(deep, 0.085 + 0.02 * ripple.x));
	colour = mix(colour, HAZE * 1.1, glitter * (0.7 + near * clamp((crest - 0.62) * 3.0, 0.0, 0.5)));
	ALBEDO = mix(mix(colour, vec3(1.0), foam * 0.9) * mix(SHADED, SUNLIT, 0.88), HAZE, haze);
	// Wholly opaque before the depth at which the sea bed is no longer drawn.
	ALPHA = min(max(0.3 + deep * 1.05, foam * 0.85), 1.0);
}
