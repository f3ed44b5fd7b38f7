// Colours the ground map: paths in red, shade in green, depth in blue, and patches in alpha.
shader_type canvas_item;

void fragment() {
	vec4 map = texture(TEXTURE, UV);
	float shore = 0.0;
	for (float turn = 0.0; turn < 6.2; turn += 0.524) {
		shore += texture(TEXTURE, UV + vec2(cos(turn), sin(turn)) * 0.015).b;
	}
	vec3 land = mix(vec3(0.58, 0.78, 0.45), vec3(0.66, 0.82, 0.47), step(0.55, map.a));
	land = mix(land, vec3(0.97, 0.9, 0.7), smoothstep(0.0, 0.1, shore));
	land = mix(land, vec3(0.8, 0.62, 0.42), smoothstep(0.6, 0.4, map.r));
	land *= mix(1.0, 0.76, smoothstep(0.6, 0.4, map.g));
	vec3 sea = mix(vec3(0.68, 0.91, 0.89), vec3(0.42, 0.72, 0.86), smoothstep(0.2, 0.8, map.b));
	COLOR = vec4(mix(land, sea, smoothstep(0.0, 0.1, map.b)), 1.0);
}
