// Draws lit models with shadows, in WebGL 2.

import { projection, scaling } from "./matrix.js";
import { board } from "./meshes.js";
import { meshOf } from "./shapes.js";

/** Over the near player's left shoulder. */
const LAMPS = { white: [-7, 17, 6], black: [7, 17, -6] };
const SHADOW_PIXELS = 1024;
/** @type {Thing} */
const BOARD = { name: "board", model: board, at: [0, 0, 0], pose: scaling(1), paint: [0, 0, 0] };

const VERTEX = `#version 300 es
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 dye;
uniform mat4 camera;
uniform mat3 pose;
uniform vec3 place, paint;
out vec3 at, facing;
flat out vec4 tint;
void main() {
  at = place + pose * point;
  facing = pose * normal;
  tint = vec4(mix(paint, dye.rgb, dye.a), dye.a);
  gl_Position = camera * vec4(at, 1);
}`;

const DEPTH_ONLY = `#version 300 es
void main() {}`;

const LIT = `#version 300 es
precision highp float;
in vec3 at, facing;
flat in vec4 tint;
uniform mat4 lampCamera;
uniform vec3 eye, lamp;
uniform bool isBoard;
uniform sampler2D surface;
uniform highp sampler2DShadow depths;
out vec4 colour;
void main() {
  vec3 n = normalize(facing), toLamp = normalize(lamp - at), toEye = normalize(eye - at);
  vec3 base = isBoard ? texture(surface, at.xz / 9.0 + 0.5).rgb : tint.rgb;
  // A faint grain, along the board and up the pieces.
  float across = isBoard ? at.z : at.x + at.z;
  base = pow(base, vec3(2.2)) * (1.0 + 0.025 * sin(47.0 * across + 2.5 * sin(1.9 * at.x + 3.0 * at.y + 11.0 * across)));
  vec4 seen = lampCamera * vec4(at + 0.025 * n, 1);
  vec3 spot = seen.xyz / seen.w * 0.5 + 0.5;
  float lit = 0.0;
  for (int tap = 0; tap < 5; tap++) {
    float angle = 1.2566 * float(tap);
    lit += 0.2 * texture(depths, spot + vec3(0.0016 * cos(angle), 0.0016 * sin(angle), -0.0004));
  }
  float low = isBoard ? 1.0 : mix(0.65, 1.0, smoothstep(0.0, 0.4, at.y));
  float light = (0.2 + 0.1 * n.y + 0.24 * max(dot(n, toEye), 0.0)) * low + 0.66 * lit * max(dot(n, toLamp), 0.0);
  // A face stays bright under its hat.
  light = mix(light, 0.4 + 0.55 * light, tint.a);
  float gloss = lit * pow(max(dot(n, normalize(toLamp + toEye)), 0.0), 44.0) * (isBoard ? 0.04 : 0.3 - 0.2 * tint.a);
  // Edges tend to a middle tone, which outlines white pieces and black alike.
  float rim = isBoard ? 0.0 : (0.85 - 0.25 * tint.a) * pow(1.0 - max(dot(n, toEye), 0.0), 1.6);
  colour = vec4(pow(mix(base * light * (isBoard ? 0.8 : 1.12), vec3(0.1, 0.075, 0.05), rim) + gloss, vec3(1.0 / 2.2)), 1);
}`;

/**
 * @typedef {object} Thing
 * @property {string} name under which its model is kept
 * @property {() => import("./shapes.js").Shape} model
 * @property {number[]} at
 * @property {number[][]} pose the columns of its turn and scaling
 * @property {number[]} paint for the parts that have no colour of their own
 */

/** Null without WebGL. @param {HTMLCanvasElement} canvas */
export function createRenderer(canvas) {
  const context = canvas.getContext("webgl2");
  if (!context) return null;
  const gl = context;

  /** @param {string} fragment */
  function link(fragment) {
    const program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, fragment],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
  }

  /** @param {Thing} thing */
  function upload({ model }) {
    const [{ points, normals, colours, indices }, array] = [meshOf(model()), gl.createVertexArray()];
    gl.bindVertexArray(array);
    for (const [location, values] of [points, normals, colours].entries()) {
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, values === colours ? 4 : 3, gl.FLOAT, false, 0, 0);
    }
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(indices), gl.STATIC_DRAW);
    return { array, count: indices.length };
  }

  const [shadowing, lighting] = [link(DEPTH_ONLY), link(LIT)];
  if (!gl.getProgramParameter(lighting, gl.LINK_STATUS)) return null;
  /** @type {Record<string, ReturnType<typeof upload>>} */
  const models = {};
  const [depths, frame] = [gl.createTexture(), gl.createFramebuffer()];
  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, depths);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_PIXELS, SHADOW_PIXELS);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, depths, 0);
  gl.activeTexture(gl.TEXTURE0);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  const sharpness = gl.getExtension("EXT_texture_filter_anisotropic");
  if (sharpness) gl.texParameterf(gl.TEXTURE_2D, sharpness.TEXTURE_MAX_ANISOTROPY_EXT, 4);
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);

  /** @param {WebGLProgram} program @param {Float32Array} camera @param {Thing[]} things */
  function pass(program, camera, things) {
    const [place, pose, paint, isBoard] = ["place", "pose", "paint", "isBoard"].map((name) =>
      gl.getUniformLocation(program, name),
    );
    gl.uniformMatrix4fv(gl.getUniformLocation(program, "camera"), false, camera);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const thing of things) {
      const { array, count } = (models[thing.name] ??= upload(thing));
      gl.uniform3fv(place, thing.at);
      gl.uniformMatrix3fv(pose, false, thing.pose.flat());
      gl.uniform3fv(paint, thing.paint);
      gl.uniform1i(isBoard, Number(thing === BOARD));
      gl.bindVertexArray(array);
      gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_SHORT, 0);
    }
  }

  return {
    /** @param {HTMLCanvasElement} picture of the board's top */
    setSurface(picture) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
      gl.generateMipmap(gl.TEXTURE_2D);
    },
    /** @param {Thing[]} pieces @param {number[]} eye @param {Float32Array} camera @param {Color} near */
    render(pieces, eye, camera, near) {
      const lampCamera = projection(LAMPS[near], [0, 0, 0], 3);
      gl.bindFramebuffer(gl.FRAMEBUFFER, frame);
      gl.viewport(0, 0, SHADOW_PIXELS, SHADOW_PIXELS);
      gl.useProgram(shadowing);
      pass(shadowing, lampCamera, pieces);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport(0, 0, canvas.width, canvas.height);
      gl.useProgram(lighting);
      gl.uniformMatrix4fv(gl.getUniformLocation(lighting, "lampCamera"), false, lampCamera);
      gl.uniform3fv(gl.getUniformLocation(lighting, "eye"), eye);
      gl.uniform3fv(gl.getUniformLocation(lighting, "lamp"), LAMPS[near]);
      gl.uniform1i(gl.getUniformLocation(lighting, "depths"), 1);
      pass(lighting, camera, [...pieces, BOARD]);
    },
    close: () => gl.getExtension("WEBGL_lose_context")?.loseContext(),
  };
}
