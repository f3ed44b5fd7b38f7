shader_type spatial;
render_mode unshaded, fog_disabled;

#include "light.gdshaderinc"

uniform sampler2D ground_map : filter_linear, repeat_disable;
// The player's shadow: its x and z, and the square of its radius.
uniform vec3 shadow;

varying vec3 place;
varying vec3 light;
varying vec2 haze_and_slope;

void vertex() {
	place = VERTEX;
	light = light_on(NORMAL);
	haze_and_slope = vec2(air_at(VERTEX, CAMERA_POSITION_WORLD), 1.0 - NORMAL.y);
}

float edge(float distance) {
	return clamp(distance + 0.5, 0.0, 1.0);
}

void fragment() {
	vec4 map = texture(ground_map, on_map(place));
	float patches = map.a - 0.5;
	vec3 sand = mix(vec3(0.85, 0.77, 0.58), vec3(0.97, 0.89, 0.68), edge((place.y - 0.22) * 9.0));
	sand -= vec3(0.025, 0.035, 0.045) * edge((abs(fract(place.y * 3.3 + patches * 1.6) - 0.5) - 0.33) * 25.0);
	vec3 grass = mix(vec3(0.42, 0.69, 0.34), vec3(0.5, 0.75, 0.35), edge((patches + 0.12) * 40.0));
	grass = mix(grass, vec3(0.6, 0.79, 0.37), edge((patches - 0.14) * 40.0));
	vec3 rock = vec3(0.68, 0.64, 0.62) + 0.05 * step(0.5, fract(place.y * 0.22 + patches));
	vec3 colour = mix(sand, grass, edge((place.y - 1.4 + patches) * 50.0));
	colour = mix(colour, rock, edge((haze_and_slope.y - 0.19 + place.y * 0.002 + patches * 0.14) * 50.0));
	colour = mix(colour, vec3(0.87, 0.72, 0.5), edge((0.5 - map.r + patches * 0.16) * 50.0));
	vec2 aside = place.xz - shadow.xy;
	float shade = max(edge((0.5 - map.g) * 14.0), edge((shadow.z - dot(aside, aside)) * 12.0 - 0.5));
	colour *= mix(light, min(light, SHADED * 1.1), shade);
	ALBEDO = mix(colour, HAZE, haze_and_slope.x);
}
