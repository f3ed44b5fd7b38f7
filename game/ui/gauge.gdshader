// A dial that fills, and a ring that closes on it as the moment to press comes.
shader_type canvas_item;

uniform float charge = 0.0;
// The seconds until that moment.
uniform float cue = 9.0;
// The share that is left of something that runs out.
uniform float timer = 0.0;
uniform vec4 flash : source_color = vec4(0.0);

const float DIAL = 0.36;
const float LONGEST_CUE = 0.6;
const vec3 INK = vec3(0.14, 0.2, 0.28);
const vec3 GOLD = vec3(1.0, 0.76, 0.12);

float band(float radius, float middle, float half_width) {
	return smoothstep(0.015, -0.005, abs(radius - middle) - half_width);
}

vec4 over(vec4 under, vec3 colour, float alpha) {
	float both = alpha + under.a * (1.0 - alpha);
	return vec4(mix(under.rgb, colour, alpha / max(both, 0.001)), both);
}

void fragment() {
	vec2 place = UV * 2.0 - 1.0;
	float radius = length(place);
	float turn = fract(atan(place.x, -place.y) / TAU);
	float is_full = step(0.999, charge);

	vec4 paint = over(vec4(INK, 0.0), INK, 0.6 * band(radius, 0.0, DIAL + 0.02));
	paint = over(paint, GOLD, step(turn, charge) * band(radius, DIAL - 0.13, 0.075));
	paint = over(paint, GOLD, is_full * band(radius, 0.0, 0.09 + 0.03 * sin(TIME * 9.0)));
	paint = over(paint, vec3(1.0), band(radius, DIAL, 0.012));
	paint = over(paint, INK, 0.7 * step(turn, timer) * band(radius, DIAL + 0.09, 0.06));
	paint = over(paint, vec3(0.37, 0.91, 0.63), step(turn, timer) * band(radius, DIAL + 0.09, 0.04));
	paint = over(paint, flash.rgb, flash.a * band(radius, 0.0, DIAL));

	float ring = mix(DIAL, 0.93, max(cue, 0.0) / LONGEST_CUE);
	float shown = smoothstep(LONGEST_CUE, LONGEST_CUE * 0.7, cue);
	paint = over(paint, INK, 0.7 * shown * band(radius, ring, 0.05));
	COLOR = over(paint, vec3(1.0), shown * band(radius, ring, 0.025));
}
