import { Disc } from "lucide-react";
import { Fragment, type ReactElement } from "react";
import { cleanTypedPath } from "../../bytes/paths.ts";
import { KINGDOMS_RULES } from "../../layering/kingdoms-rules.ts";
import { describeLimits, FOLDER_ROLES, PROFILES, type Profile } from "../../layering/profiles.ts";
import { Button, PickButton } from "../controls/buttons.tsx";
import { Checkbox, Select, TextField } from "../controls/fields.tsx";
import { model, useFolder, useOverview } from "../controls/use-model.ts";
import { ejectDisc, openFiles } from "../model/opening.ts";
import { changeSettings } from "../model/settings.ts";

const EDITED = "edited";
const RULES = {
  name: "The later name wins",
  date: "The newest date wins (from published analyses)",
} as const;

export function GameSettings(): ReactElement {
  const { profile, detectedProfile, profileBasis } = useOverview();
  const settings = useFolder("settings");
  const disc = useFolder("drops").find(({ isDisc }) => isDisc);

  return (
    <div className="stack">
      <label className="heading" htmlFor="profile">
        Profile
      </label>
      <Select
        id="profile"
        value={settings.profile?.id ?? ""}
        options={[...PROFILES, ...(profile.id === EDITED ? [profile] : [])].map(({ id, name }) => [id, name])}
        onChange={(chosen) => changeSettings(model, { profile: PROFILES.find(({ id }) => id === chosen) })}
      >
        <option value="">Detect it ({detectedProfile.name})</option>
      </Select>

      {profile.game === "kingdoms" ? (
        <div role="radiogroup" aria-label="Which copy wins">
          {KINGDOMS_RULES.map((rule) => (
            <Checkbox
              key={rule}
              type="radio"
              name="rule"
              checked={settings.rule === rule}
              onChange={() => changeSettings(model, { rule })}
            >
              {RULES[rule]}
            </Checkbox>
          ))}
        </div>
      ) : (
        <>
          <p className="caption hint">
            {profileBasis} {describeLimits(profile)}
          </p>
          <ProfileEditor profile={profile} />
          <span className="heading">Disc</span>
          <Checkbox
            checked={settings.discScan}
            onChange={(isOn) => changeSettings(model, { discScan: isOn })}
          >
            Scan the disc, and mount late .hpi archives
          </Checkbox>
        </>
      )}
      {(profile.game === "ta" || disc) && (
        <div className="row">
          <PickButton
            icon={Disc}
            label={disc ? disc.title : "Choose a disc folder…"}
            picks="folder"
            onPick={(files) => openFiles(model, files, "disc")}
          />
          {disc && <Button quiet label="Eject" onClick={() => ejectDisc(model)} />}
        </div>
      )}
    </div>
  );
}

function ProfileEditor({ profile }: { profile: Profile }): ReactElement {
  const name = profile.id === EDITED ? profile.name : `${profile.name}, edited`;
  const edit = (changes: Partial<Profile>): void =>
    changeSettings(model, { profile: { ...profile, ...changes, id: EDITED, name, program: undefined } });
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
      <p className="caption hint">
        {profile.program
          ? "These values come from the game's program."
          : "These values come from published analyses. Your version of a mod may use others."}
      </p>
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
