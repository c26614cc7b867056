import {
  AnimationClip,
  InterpolateDiscrete,
  MeshStandardMaterial,
  QuaternionKeyframeTrack,
  Scene,
  VectorKeyframeTrack,
  type Object3D,
} from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import type { ModelView } from "../../../engine/operations/art-previews.ts";
import type { UnitScript } from "../../../engine/operations/scripts.ts";
import { recordActions, type ActionClip } from "../../../game/scripts/action-clips.ts";
import { TICKS_PER_SECOND } from "../../../game/scripts/piece-motion.ts";
import type { PiecePose } from "../../../game/scripts/pose.ts";
import { UnitSimulation } from "../../../game/scripts/unit-simulation.ts";
import { ModelObject, type Look } from "./model-object.ts";

/** A binary glTF of the model as it is dressed, but solid, with a clip for each thing that its script can do. */
export async function toGltf(model: ModelView, look: Look, unit: UnitScript | undefined): Promise<Blob> {
  const object = new ModelObject(model, MeshStandardMaterial);
  object.dress({ ...look, isWireframe: false });
  const cob = unit?.script?.cob;
  const { rest, clips } = cob
    ? recordActions(() => new UnitSimulation(cob, model.pieces, unit.traits), model.pieces.length)
    : { rest: undefined, clips: [] };
  const animations = clips
    .map((clip) => toClip(object, clip, rest ?? []))
    .filter(({ tracks }) => tracks.length > 0);
  if (rest) object.pose((piece) => rest[piece]);
  const scene = new Scene().add(...object.root.children);
  const glb = await new GLTFExporter().parseAsync(scene, { binary: true, trs: true, animations });
  return new Blob([glb as ArrayBuffer]);
}

function toClip(object: ModelObject, { name, frames }: ActionClip, rest: PiecePose[]): AnimationClip {
  const channels = object.nodes.flatMap((node, piece) => {
    const channel = (
      target: Object3D,
      property: "position" | "quaternion" | "scale",
      part: keyof PiecePose,
    ) =>
      target.visible && frames.some((poses) => String(poses[piece][part]) !== String(rest[piece][part]))
        ? [{ target, property, values: new Array<number>() }]
        : [];
    return [
      ...channel(node, "position", "shift"),
      ...channel(node, "quaternion", "turn"),
      ...object.meshes[piece].flatMap((mesh) => channel(mesh, "scale", "isHidden")),
    ];
  });
  for (const poses of frames) {
    object.pose((piece) => poses[piece]);
    for (const { target, property, values } of channels) values.push(...target[property].toArray());
  }
  const times = frames.map((_, tick) => tick / TICKS_PER_SECOND);
  const tracks = channels.map(({ target, property, values }) => {
    const Track = property === "quaternion" ? QuaternionKeyframeTrack : VectorKeyframeTrack;
    return new Track(
      `${target.uuid}.${property}`,
      times,
      values,
      property === "scale" ? InterpolateDiscrete : undefined,
    ).optimize();
  });
  return new AnimationClip(name, -1, tracks);
}
