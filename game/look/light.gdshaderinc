// One sun and one haze for everything. Colours are sRGB, as the Compatibility renderer takes them.
const vec3 SUN = vec3(-0.48, 0.8, 0.36);
const vec3 SUNLIT = vec3(1.04, 1.0, 0.93);
const vec3 SHADED = vec3(0.66, 0.73, 0.86);
const vec3 HAZE = vec3(0.8, 0.91, 0.94);

float haze_at(vec3 from_camera) {
	float far = length(from_camera);
	return far * far / (far * far + 170000.0);
}

vec3 light_on(vec3 normal) {
	return mix(SHADED, SUNLIT, smoothstep(-0.15, 0.8, dot(normal, SUN))) * (0.94 + 0.06 * normal.y);
}

// The ground map covers 768 m about the origin.
vec2 on_map(vec3 place) {
	return place.xz / 768.0 + 0.5;
}
