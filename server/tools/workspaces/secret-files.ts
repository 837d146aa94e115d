// biome-ignore format: a list reads better packed
const NAMES = new Set([
  ".git", ".hg", ".svn", ".troupe", ".ssh", ".gnupg", ".aws", ".azure", ".kube", ".docker", ".password-store",
  ".terraform", "gcloud", ".netrc", "_netrc", ".npmrc", ".yarnrc.yml", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd",
  ".git-credentials", ".gitconfig", ".vault-token", ".s3cfg", ".boto", ".dockercfg", ".dev.vars", "kubeconfig",
  "auth.json", "token.json", "wp-config.php", "shadow", "gshadow",
]);

const PATTERNS = [
  /^\.env|\.env($|\.)/,
  /^id_(rsa|dsa|ecdsa|ed25519)/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|ovpn|tfvars|tfstate)($|\.)/,
  // Source code about secrets is not one, so only the endings of data files count.
  /(^|[._-])(secrets?|credentials?|passwords?|service[_-]?account)([._-].*)?\.(json|ya?ml|toml|ini|conf|cfg|txt|xml|csv|properties)$/,
  /(^|\.)(secrets?|credentials?)$/,
  /^\.\w+_history$/,
];

// What an editor or a person adds to a copy, and what Windows ignores at the end of a name.
const COPY = /(\.(bak|old|orig|save|swp|backup)|[~#. ])$/;

function isSecretName(name: string): boolean {
  if (NAMES.has(name) || PATTERNS.some((pattern) => pattern.test(name))) return true;
  return COPY.test(name) && isSecretName(name.replace(COPY, ""));
}

/** Whether a path, or a folder on the way to it, has a name under which secrets are kept. */
export const isSecretPath = (path: string) =>
  path
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}/gu, "")
    .split(/[\\/:]/)
    .some((name) => name.length > 255 || isSecretName(name));

/** A key is a secret under any name. */
export const holdsPrivateKey = (text: string) => /-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY/.test(text);
