// Files that usually hold secrets, for `readOnly`. A wrong guess here costs only a permission prompt, so it is broad.
import { fileMatcher, joinPath, projectRelative } from '../paths.ts';
import type { Place } from '../place.ts';
import { diskOf } from '../searches/disk.ts';
import { shownBy } from '../searches/reached.ts';
import { findSecret } from '../secrets.ts';
import type { Command } from '../shell/model.ts';

const MOST_FILES = 10_000;
const SECRET_FILES = [
  // Environments
  '.env .env.* .env-* .env_* *.env .envrc .flaskenv .dev.vars .dev.vars.* env.json env.yaml env.yml *.env.json',
  // Keys and their stores
  '*.pem *.key *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.keytab *.kdbx *.gpg *.ovpn id_rsa* id_dsa* id_ed25519* id_ecdsa*',
  // Clouds and infrastructure
  '*service-account*.json *service_account*.json *serviceaccount*.json *adminsdk*.json *-key.json *_key.json key.json',
  '*.tfstate *.tfstate.* *.tfvars *.tfvars.json .terraformrc *.tfrc.json kubeconfig kubeconfig.* *.kubeconfig .s3cfg .boto',
  'rclone.conf .vault-token .vault_pass* vault.yml vault.yaml *.publishsettings *.pubxml .dockercfg',
  // Sign-ins of tools
  '.npmrc .yarnrc.yml .pypirc .netrc _netrc .pgpass .my.cnf .git-credentials .htpasswd .sentryclirc auth.json .mcp.json',
  '*credentials *credentials*.json *credentials*.csv credentials.y*ml credentials.toml credentials.xml token.json .token',
  'secrets secrets.* secret.* *.secret *.secrets .secrets .secrets.* *secret*.json *secret*.y*ml cookies.txt *.har .*_history',
  // Frameworks' local settings
  'settings.local.json local.settings.json local_settings.py wp-config.php local.properties key.properties keystore.properties',
  '.ssh .aws .azure .gnupg .kube .docker .git',
  '!*.example !*.sample !*.template !.env*.dist !*.example.* !*.sample.*',
];
/** A long value given to a name that says that it is secret, as in a file of settings. */
const SECRET_SETTING =
  /(?:secret|passw(?:or)?d|_pass|token|(?:api|private|access|secret)_?key)["']?[ \t]*[:=][ \t]*["']?(?=[\w+/=@!#%-]{0,80}\d)[\w+/=@!#%-]{8,}["',;]*\r?$|:\/\/[^\s:/@]{1,80}:[^\s/@${]{6,80}@(?!localhost|127\.)/im;

export const secretFileMatcher = (place: Place): ReturnType<typeof fileMatcher> =>
  fileMatcher(place, SECRET_FILES.join(' ').split(' '));

/** Whether a command may print from a file that is secret by its name, by git ignoring it, or by its content. */
export function showsSecrets(command: Command, place: Place): boolean {
  const disk = diskOf(place);
  const isNamed = secretFileMatcher(place);
  const root = joinPath(place.projectDir);
  const inIgnoredFolder = (path: string): boolean => {
    const folder = joinPath(path, '..');
    return folder !== root && folder !== path && (disk.isIgnored(folder, true) === true || inIgnoredFolder(folder));
  };
  // An ignored folder is what a tool built or fetched. A file that is ignored by itself is somebody's local settings.
  const isPrivate = (path: string): boolean =>
    disk.isIgnored(path, false) === true && !path.endsWith('.log') && !inIgnoredFolder(path);
  const holdsKey = (text: string): boolean => findSecret(text) !== undefined || SECRET_SETTING.test(text);
  try {
    const shown = shownBy(command, [], disk);
    if (shown.length > MOST_FILES) return true;
    // Every file is read before any verdict, so that a module can ask Claude Code for all of them at once.
    const texts = shown.map(({ path }) => place.read?.(path));
    return shown.some(({ path, selects }, at) => {
      const text = texts[at];
      const printed = selects && text !== undefined ? selects(text, path) : (text ?? '');
      if (printed === undefined) return false;
      const real = joinPath(place.realPath?.(path) ?? path);
      if (projectRelative(real, place) === undefined || isNamed(path) || isPrivate(real)) return true;
      // The lines of a private key say nothing of what they are.
      return holdsKey(printed) || (text?.includes('PRIVATE KEY-----') && holdsKey(text));
    });
  } catch (error) {
    if (error instanceof RangeError) return true;
    throw error;
  }
}
