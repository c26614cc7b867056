// A model as binary glTF, in pixels, with a named node for each piece and a clip for each action of its script.
import { Document, WebIO, type Accessor, type GLTF, type Material, type Node } from "@gltf-transform/core";
import type { Bytes } from "../bytes/source.ts";
import { getOrCreate } from "../collections/collections.ts";
import type { PieceMesh } from "../formats/3do/model-mesh.ts";
import type { Vector } from "../formats/3do/model.ts";
import { toLinear } from "../formats/picture.ts";
import type { ActionClip } from "../game/scripts/action-clips.ts";
import { TICKS_PER_SECOND } from "../game/scripts/piece-motion.ts";
import { poseOf, type PiecePose } from "../game/scripts/pose.ts";

const [NEAREST, LINEAR] = [9728, 9729] as const;
/** Readers walk a scene by recursion. A piece that lies deeper is put beside its parent, at the same place in space. */
const MAX_DEPTH = 64;

export interface GltfModel {
  pieces: PieceMesh[];
  /** PNG files, by the name that faces give. */
  textures: Map<string, Uint8Array>;
  /** Pieces whose faces are left out. */
  hidden: ReadonlySet<number>;
  rest?: PiecePose[];
  clips?: ActionClip[];
}

interface Channel {
  node: Node;
  path: "translation" | "rotation" | "scale";
  piece: number;
  valueOf: (pose: PiecePose) => number[];
}

export async function writeGltf({ pieces, textures, hidden, rest, clips = [] }: GltfModel): Promise<Bytes> {
  const document = new Document();
  const scene = document.createScene();
  document.getRoot().setDefaultScene(scene);
  const accessor = (type: GLTF.AccessorType, values: Float32Array<ArrayBuffer>): Accessor =>
    document
      .createAccessor("", document.getRoot().listBuffers().at(0) ?? document.createBuffer())
      .setType(type)
      .setArray(values);
  const materials = new Map<string, Material>();
  const materialOf = (name: string): Material =>
    getOrCreate(materials, name, () => {
      const material = document.createMaterial(name || "flat colours").setMetallicFactor(0);
      const png = textures.get(name);
      if (png)
        material.setBaseColorTexture(document.createTexture(name).setImage(png).setMimeType("image/png"));
      material.getBaseColorTextureInfo()?.setMagFilter(NEAREST).setMinFilter(LINEAR);
      return material;
    });

  const channels: Channel[] = [];
  const placed: { node: Node; holder?: Node; depth: number; offset: Vector }[] = [];
  for (const [piece, { name, parent, offset: own, groups }] of pieces.entries()) {
    const above = parent < 0 ? undefined : placed[parent];
    const isTooDeep = above && above.depth >= MAX_DEPTH;
    const node = document.createNode(name);
    const holder = isTooDeep ? above.holder : above?.node;
    const offset = isTooDeep ? sum(own, above.offset) : own;
    (holder ?? scene).addChild(node);
    placed.push({ node, holder, offset, depth: (above?.depth ?? 0) + 1 });
    channels.push({ node, piece, path: "translation", valueOf: ({ shift }) => sum(offset, shift) });
    channels.push({ node, piece, path: "rotation", valueOf: ({ turn }) => quaternionOf(turn) });
    if (groups.length === 0 || hidden.has(piece)) continue;

    const mesh = document.createMesh();
    for (const { texture = "", positions, normals, uvs, colours } of groups) {
      const primitive = document
        .createPrimitive()
        .setMaterial(materialOf(textures.has(texture) ? texture : ""))
        .setAttribute("POSITION", accessor("VEC3", positions))
        .setAttribute("NORMAL", accessor("VEC3", normals));
      if (textures.has(texture)) primitive.setAttribute("TEXCOORD_0", accessor("VEC2", uvs));
      else primitive.setAttribute("COLOR_0", accessor("VEC3", Float32Array.from(colours, toLinear)));
      mesh.addPrimitive(primitive);
    }
    // Its faces have a node of their own, so that hiding them spares its children.
    const faces = document.createNode().setMesh(mesh);
    node.addChild(faces);
    channels.push({
      node: faces,
      piece,
      path: "scale",
      valueOf: ({ isHidden }) => new Array<number>(3).fill(Number(!isHidden)),
    });
  }

  const restOf = ({ piece, valueOf }: Channel): number[] => valueOf(rest?.[piece] ?? poseOf(undefined));
  for (const channel of channels) {
    const { node, path } = channel;
    if (path === "rotation") node.setRotation(restOf(channel) as [number, number, number, number]);
    else node[path === "scale" ? "setScale" : "setTranslation"](restOf(channel) as Vector);
  }
  for (const { name, frames } of clips) {
    const animation = document.createAnimation(name);
    for (const channel of channels) {
      const values = frames.map((poses) => channel.valueOf(poses[channel.piece]));
      const texts = values.map(String);
      if (texts.every((text) => text === String(restOf(channel)))) continue;
      // A key between two like it says nothing.
      const ticks = [...texts.keys()].filter(
        (tick) => texts[tick] !== texts[tick - 1] || texts[tick] !== texts[tick + 1],
      );
      const times = Float32Array.from(ticks, (tick) => tick / TICKS_PER_SECOND);
      const keys = Float32Array.from(ticks.flatMap((tick) => values[tick]));
      const sampler = document
        .createAnimationSampler()
        .setInterpolation(channel.path === "scale" ? "STEP" : "LINEAR")
        .setInput(accessor("SCALAR", times))
        .setOutput(accessor(channel.path === "rotation" ? "VEC4" : "VEC3", keys));
      const target = document
        .createAnimationChannel()
        .setTargetNode(channel.node)
        .setTargetPath(channel.path);
      animation.addSampler(sampler).addChannel(target.setSampler(sampler));
    }
    if (animation.listChannels().length === 0) animation.dispose();
  }
  return new WebIO().writeBinary(document);
}

function sum(a: Vector, b: Vector): Vector {
  return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
}

/** Z applies first, then X, then Y. */
function quaternionOf(turn: Vector): number[] {
  const [[cx, cy, cz], [sx, sy, sz]] = [Math.cos, Math.sin].map((part) =>
    turn.map((angle) => part(angle / 2)),
  );
  return [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}
