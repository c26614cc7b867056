import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  Group,
  LinearFilter,
  Mesh,
  MeshLambertMaterial,
  MeshStandardMaterial,
  SRGBColorSpace,
} from "three";
import { getOrCreate } from "../../../collections/collections.ts";
import type { ModelView } from "../../../engine/operations/art-previews.ts";
import type { TriangleGroup } from "../../../formats/3do/model-mesh.ts";
import type { Picture } from "../../../formats/picture.ts";

type Material = MeshLambertMaterial | MeshStandardMaterial;

/** three walks a scene by recursion. A piece that lies deeper is put beside its parent, at the same place in space. */
const MAX_DEPTH = 64;

export interface Look {
  team: number;
  isWireframe: boolean;
  /** Indices of pieces. Their children stay. */
  hidden: ReadonlySet<number>;
}

/** A model as three's objects, with a named node for each piece. */
export class ModelObject {
  readonly root = new Group();
  private readonly meshes: Mesh[][];
  /** By texture. Faces with none, or with a missing one, share one material. */
  private readonly materials = new Map<Picture[] | undefined, Material>();
  private readonly textures = new Map<Picture, DataTexture>();

  /** Lambert shading is the quicker to draw, and the standard kind is the one that glTF has. */
  constructor(
    private readonly model: ModelView,
    private readonly Shading: typeof MeshLambertMaterial | typeof MeshStandardMaterial = MeshLambertMaterial,
  ) {
    const placed: { node: Group; holder: Group; depth: number }[] = [];
    this.meshes = model.pieces.map(({ name, parent, offset, groups }) => {
      const node = new Group();
      node.name = name;
      node.position.set(...offset);
      const above = parent < 0 ? { node: this.root, holder: this.root, depth: 0 } : placed[parent];
      const isTooDeep = above.depth >= MAX_DEPTH;
      if (isTooDeep) node.position.add(above.node.position);
      const holder = (isTooDeep ? above.holder : above.node).add(node);
      placed.push({ node, holder, depth: above.depth + 1 });
      const meshes = groups.map((group) => this.meshOf(group));
      for (const mesh of meshes) node.add(mesh);
      return meshes;
    });
  }

  dress({ team, isWireframe, hidden }: Look): void {
    for (const [pictures, material] of this.materials) {
      const picture = pictures?.[team % pictures.length];
      material.map = picture ? getOrCreate(this.textures, picture, () => textureOf(picture)) : null;
      material.wireframe = isWireframe;
    }
    this.meshes.forEach((meshes, piece) => meshes.forEach((mesh) => (mesh.visible = !hidden.has(piece))));
  }

  /** Materials are left to the collector: disposing of them would have the next model compile its shaders again. */
  dispose(): void {
    for (const { geometry } of this.meshes.flat()) geometry.dispose();
    for (const texture of this.textures.values()) texture.dispose();
  }

  private meshOf({ texture = "", positions, normals, uvs, colours }: TriangleGroup): Mesh {
    const pictures = this.model.textures.get(texture)?.pictures;
    const geometry = new BufferGeometry()
      .setAttribute("position", new BufferAttribute(positions, 3))
      .setAttribute("normal", new BufferAttribute(normals, 3));
    if (pictures) geometry.setAttribute("uv", new BufferAttribute(uvs, 2));
    else geometry.setAttribute("color", new BufferAttribute(toLinear(colours), 3));
    const make = (): Material =>
      new this.Shading({ name: pictures ? texture : "flat colours", vertexColors: !pictures });
    return new Mesh(geometry, getOrCreate(this.materials, pictures, make));
  }
}

function textureOf({ rgba, width, height }: Picture): DataTexture {
  const texture = new DataTexture(rgba, width, height);
  texture.colorSpace = SRGBColorSpace;
  texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

const LINEAR = Array.from(
  { length: 256 },
  (_, byte) => new Color().setRGB(byte / 255, 0, 0, SRGBColorSpace).r,
);

function toLinear(bytes: Uint8Array): Float32Array {
  return Float32Array.from(bytes, (byte) => LINEAR[byte]);
}

/** A binary glTF of the model as it is dressed, but solid. */
export async function toGltf(model: ModelView, look: Look): Promise<Blob> {
  const { GLTFExporter } = await import("three/addons/exporters/GLTFExporter.js");
  const object = new ModelObject(model, MeshStandardMaterial);
  object.dress({ ...look, isWireframe: false });
  const glb = await new GLTFExporter().parseAsync(object.root.children, { binary: true });
  return new Blob([glb as ArrayBuffer]);
}
