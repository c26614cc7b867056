import { Disc } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import { cleanTypedPath } from "../../bytes/paths.ts";
import { KINGDOMS_RULES } from "../../layering/kingdoms-rules.ts";
import { FOLDER_ROLES, PROFILES, type Profile } from "../../layering/profiles.ts";
import { useOverview } from "../model/overview.ts";
import { TextField } from "../controls/text-field.tsx";
import { ejectDisc, openFiles } from "../model/opening.ts";
import { PickButton } from "../controls/pick-button.tsx";
import { changeSettings } from "../model/choices.ts";
import { useStore } from "../model/store.ts";

const EDITED = "edited";
const RULES = {
  name: "The later name wins",
  date: "The newest date wins (from published analyses)",
} as const;

export default function GameSettings(): ReactElement {
  const { profile, detectedProfile } = useOverview();
  const settings = useStore((state) => state.settings);
  const disc = useStore((state) => state.drops.find(({ isDisc }) => isDisc));

  return (
    <div className="stack">
      <label className="heading" htmlFor="profile">
        Profile
      </label>
      <select
        id="profile"
        className="field"
        value={settings.profile?.id ?? ""}
        onChange={({ target }) => changeSettings({ profile: PROFILES.find(({ id }) => id === target.value) })}
      >
        <option value="">Detect it ({detectedProfile.name})</option>
        {[...PROFILES, ...(profile.id === EDITED ? [profile] : [])].map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>

      {profile.game === "kingdoms" ? (
        <div role="radiogroup" aria-label="Which copy wins">
          {KINGDOMS_RULES.map((rule) => (
            <label key={rule} className="choice">
              <input
                type="radio"
                name="rule"
                checked={settings.rule === rule}
                onChange={() => changeSettings({ rule })}
              />
              {RULES[rule]}
            </label>
          ))}
        </div>
      ) : (
        <>
          <ProfileEditor profile={profile} />
          <span className="heading">Disc</span>
          <label className="choice">
            <input
              type="checkbox"
              checked={settings.discScan}
              onChange={({ target }) => changeSettings({ discScan: target.checked })}
            />
            Scan the disc, and mount late .hpi archives
          </label>
        </>
      )}
      {(profile.game === "ta" || disc) && (
        <div className="row">
          <PickButton picks="folder" onPick={(files) => openFiles(files, "disc")}>
            <Disc /> {disc ? disc.title : "Choose a disc folder…"}
          </PickButton>
          {disc && (
            <button className="button quiet" onClick={ejectDisc}>
              Eject
            </button>
          )}
        </div>
      )}
    </div>
  );
}

function ProfileEditor({ profile }: { profile: Profile }): ReactElement {
  const name = profile.id === EDITED ? profile.name : `${profile.name}, edited`;
  const edit = (changes: Partial<Profile>): void =>
    changeSettings({ profile: { ...profile, ...changes, id: EDITED, name } });
  const count = (text: string, fallback: number): number => {
    const digits = text.replace(/[,.\s](?=\d{3})/g, "");
    return /^[1-9]\d{0,6}$/.test(digits) ? Number(digits) : fallback;
  };
  const fields: [label: string, value: string | number, commit: (text: string) => void][] = [
    [".gp3 name", profile.revision, (text) => edit({ revision: text.replace(/\.gp3$/i, "") })],
    ...FOLDER_ROLES.map((role): (typeof fields)[0] => [
      `${role} folder`,
      profile.folders[role],
      (text) => edit({ folders: { ...profile.folders, [role]: cleanTypedPath(text).replace(/\/$/, "") } }),
    ]),
    ["Unit types", profile.unitLimit, (text) => edit({ unitLimit: count(text, profile.unitLimit) })],
    ["Weapon IDs", profile.weaponLimit, (text) => edit({ weaponLimit: count(text, profile.weaponLimit) })],
  ];
  return (
    <details>
      <summary>Edit names and limits</summary>
      <p className="muted hint">The mods' names come from published analyses, and vary between releases.</p>
      <div className="form">
        {fields.map(([label, value, commit], index) => (
          <Fragment key={label}>
            <label htmlFor={`profile-${index}`}>{label}</label>
            <TextField
              id={`profile-${index}`}
              value={String(value)}
              onCommit={(text) => text && commit(text)}
            />
          </Fragment>
        ))}
      </div>
    </details>
  );
}
