import type { ReactElement } from "react";
import { foldCase } from "../../bytes/letter-case.ts";
import type { UsedByRequest, User } from "../../engine/definitions/used-by.ts";
import { DEFINITION_KINDS } from "../../game/definition-files.ts";
import { showControls } from "../../wording/escape.ts";
import { useQuery } from "./use-query.ts";
import { useCapped } from "./capped.tsx";
import { CopyLink, Link } from "./link.tsx";
import { revealCopy, showDefinition } from "../model/navigation.ts";
import "./used-by.css";

/** All that names a definition, a file or a texture. */
export function UsedBy(request: UsedByRequest): ReactElement {
  const { data, error } = useQuery("usedBy", request);
  const [users, more] = useCapped(data?.users ?? []);
  return (
    <section className="used-by" aria-label="Used by">
      <h3 className="heading">Used by</h3>
      <div className="grow">
        {!data && <span className="muted">{error?.message ?? "…"}</span>}
        {data?.hiddenBy && (
          <p className="muted">
            The game takes this texture from <CopyLink copy={data.hiddenBy} />.
          </p>
        )}
        {data?.users.length === 0 && (
          <span className="muted">
            No unit, weapon, feature, model or map terrain that is open. Menus and scripts are not searched.
          </span>
        )}
        <ul>
          {users.map((user, index) => (
            <UserLink key={index} user={user} />
          ))}
        </ul>
        {more}
      </div>
    </section>
  );
}

function UserLink({
  user: { kind, name, displayName, keys, copy, line, loads },
}: {
  user: User;
}): ReactElement {
  const definition = DEFINITION_KINDS.find((each) => each === kind);
  const label = foldCase(displayName) === foldCase(name) ? "" : displayName;
  return (
    <li>
      <Link
        title={keys.join(", ")}
        onClick={() => (definition ? showDefinition(definition, name) : revealCopy(copy, line))}
      >
        {showControls(name)}
      </Link>{" "}
      <span className="muted">
        {[label, kind !== "unit" && kind !== "model" && `(${kind.replace("-", " ")})`]
          .filter(Boolean)
          .join(" ")}
      </span>
      {!loads && (
        <>
          {" "}
          <span className="tag warning">not loaded</span>
        </>
      )}
    </li>
  );
}
