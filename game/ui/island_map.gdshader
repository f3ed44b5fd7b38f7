// Colours the ground map: paths in red, shade in green, depth in blue, and patches in alpha.
shader_type canvas_item;

// White is 51 m.
uniform sampler2D heights : filter_linear;

// The picture's side, in pixels.
uniform float side;

varying vec2 corner;

void vertex() {
	corner = VERTEX / side;
}

void fragment() {
	vec4 map = texture(TEXTURE, UV);
	float height = texture(heights, UV).r * 51.0;
	float facing = (texture(heights, UV + 0.004).r - texture(heights, UV - 0.004).r) * 51.0;
	vec3 land = mix(vec3(0.58, 0.78, 0.45), vec3(0.66, 0.82, 0.47), step(0.55, map.a));
	land = mix(vec3(0.97, 0.9, 0.7), land, smoothstep(1.1, 1.6, height));
	land = mix(land, vec3(0.72, 0.68, 0.66), smoothstep(10.5, 13.0, height));
	land = mix(land, vec3(0.9, 0.87, 0.84), smoothstep(22.0, 44.0, height));
	land *= 1.0 + clamp(facing * 0.04, -0.25, 0.12);
	land = mix(land, vec3(0.8, 0.62, 0.42), smoothstep(0.6, 0.4, map.r));
	land *= mix(1.0, 0.8, smoothstep(0.6, 0.4, map.g));
	vec3 sea = mix(vec3(0.68, 0.91, 0.89), vec3(0.42, 0.72, 0.86), smoothstep(0.2, 0.8, map.b));
	float outside = length(max(abs(corner - 0.5) - 0.455, 0.0));
	COLOR = vec4(mix(land, sea, smoothstep(0.0, 0.1, map.b)), smoothstep(0.045, 0.042, outside));
}
