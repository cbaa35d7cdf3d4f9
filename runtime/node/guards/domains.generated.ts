// Written by `npm run docs` from runtime/domains and runtime/launchers.json.
import cloud from '../../domains/cloud.json' with { type: 'json' };
import codeHosting from '../../domains/code-hosting.json' with { type: 'json' };
import containers from '../../domains/containers.json' with { type: 'json' };
import dataStores from '../../domains/data-stores.json' with { type: 'json' };
import hosting from '../../domains/hosting.json' with { type: 'json' };
import httpApis from '../../domains/http-apis.json' with { type: 'json' };
import infrastructure from '../../domains/infrastructure.json' with { type: 'json' };
import kubernetes from '../../domains/kubernetes.json' with { type: 'json' };
import migrations from '../../domains/migrations.json' with { type: 'json' };
import mirroring from '../../domains/mirroring.json' with { type: 'json' };
import registries from '../../domains/registries.json' with { type: 'json' };
import secretsAndBackups from '../../domains/secrets-and-backups.json' with { type: 'json' };
import services from '../../domains/services.json' with { type: 'json' };
import system from '../../domains/system.json' with { type: 'json' };
import type { Domain } from './rule-patterns.ts';

/** In the vendored runtime, `load` is what reads the file. */
export const DOMAINS: Record<string, { programs: string; prefixes: string[]; load(): Domain }> = {
  "cloud": { programs: "aws awscli gcloud az doctl hcloud linode-cli linode vultr-cli vultr scw oci ibmcloud openstack civo exo aliyun yc upctl databricks cbt bq remove-s3bucket remove-ddbtable remove-cfnstack remove-lmfunction remove-secsecret remove-gcsbucket gsutil s3cmd s5cmd mc mcli ossutil azcopy b2 rclone", prefixes: ["remove-az","remove-ec2","remove-rds","remove-iam","remove-eks","remove-ecs","remove-ecr","remove-r53","remove-gce"], load: () => cloud },
  "code-hosting": { programs: "gh glab tea hub gitlab-runner circleci gitlab-backup gitlab-rake gitlab-ctl jenkins-cli", prefixes: [], load: () => codeHosting },
  "containers": { programs: "docker podman nerdctl finch docker-compose podman-compose sail ddev lando docker-machine colima rdctl nomad", prefixes: [], load: () => containers },
  "data-stores": { programs: "psql pgcli mysql mariadb mycli mysqlsh sqlite3 sqlite litecli duckdb sqlcmd invoke-sqlcmd clickhouse clickhouse-client cockroach cqlsh snowsql snow sqlplus usql bq trino turso influx spark-sql beeline pscale wrangler prisma supabase wp manage django-admin django heroku rails typeorm console aws gcloud curl dropdb dropuser pg_dropcluster pg_resetwal mysqladmin mariadb-admin pg_restore mongorestore mongoimport nodetool couchbase-cli neo4j-admin etcdctl consul zkcli hdfs hadoop redis-cli valkey-cli keydb-cli iredis memcflush memflush nc ncat telnet mongo mongosh cypher-shell python node bun ruby php tsx artisan kafka-topics kafka-consumer-groups kafka-streams-groups kafka-delete-records kafka-streams-application-reset kafka-configs kafka-acls kafka-storage rpk kaf confluent kafkactl rabbitmqctl rabbitmq-streams rabbitmqadmin nats pulsar-admin celery rq temporal", prefixes: [], load: () => dataStores },
  "hosting": { programs: "heroku fly flyctl vercel vc netlify ntl netlify-cli wrangler railway firebase firebase-tools supabase render appwrite koyeb northflank modal deployctl encore dokku kamal cf platform upsun terminus neon neonctl pscale turso atlas upstash avn convex", prefixes: [], load: () => hosting },
  "http-apis": { programs: "curl wget invoke-restmethod invoke-webrequest irm iwr http https xh curlie xhs", prefixes: [], load: () => httpApis },
  "infrastructure": { programs: "terraform tofu opentofu terragrunt tf terraspace terramate atmos pulumi cdk aws-cdk cdktf cdktf-cli serverless sls sst sam amplify arc ampx copilot azd eb chalice zappa sceptre juju bosh cloud-nuke aws-nuke vagrant multipass virsh vboxmanage qm pct lxc incus limactl orb orbctl tart govc remove-vm wsl ansible ansible-playbook", prefixes: [], load: () => infrastructure },
  "kubernetes": { programs: "kubectl oc k kubecolor helm helmfile argocd flux istioctl linkerd cilium kapp kn tk devspace skaffold eksctl kops kubeadm talosctl k0s k0sctl microk8s rke k3s-uninstall rke2-uninstall clusterctl vcluster rosa minikube kind k3d", prefixes: [], load: () => kubernetes },
  "migrations": { programs: "prisma drizzle-kit sequelize sequelize-cli typeorm cli mikro-orm mikro-orm-esm ace payload supabase rails rake hanami manage django-admin django artisan art spark console doctrine doctrine-migrations dotnet dotnet-ef drop-database mix flyway liquibase mvn mvnw gradle gradlew migrate dbmate soda goose diesel sqlx sea-orm-cli atlas graphile-migrate edgedb gel yii magento wp drush alembic flask aerich knex phinx update-database sqitch db-migrate yoyo hasura npm pnpm yarn bun make just task composer turbo mise deno nx", prefixes: ["typeorm-ts-node-"], load: () => migrations },
  "mirroring": { programs: "rsync rclone aws gsutil gcloud robocopy azcopy az s3cmd s5cmd b2 mc mcli lftp scp", prefixes: [], load: () => mirroring },
  "registries": { programs: "npm pnpm yarn bun gem cargo nuget dotnet mix pod vsce ovsx pulumi anaconda conan jf jfrog cloudsmith hf huggingface-cli skopeo crane gcrane oras regctl hub-tool", prefixes: [], load: () => registries },
  "secrets-and-backups": { programs: "vault bao op bw bws doppler infisical chamber pass gopass gpg gpg2 security keytool remove-secret unregister-secretvault artisan manage-bde disable-bitlocker remove-bitlockerkeyprotector clear-tpm restic rustic borg borgmatic kopia duplicity duplicacy tarsnap velero pgbackrest wal-g barman tmutil timeshift snapper vssadmin wbadmin disable-computerrestore remove-ciminstance remove-wmiobject wmic zfs zpool btrfs ssh-keygen", prefixes: [], load: () => secretsAndBackups },
  "services": { programs: "fastly akamai flarectl cli53 apigeecli ldcli flipt unleash newrelic pd dog datadog-ci sentry-cli grafanactl mimirtool auth0 okta twilio algolia pinecone contentful sanity shopify eas eas-cli cloudflared kcadm splunk deck stripe nsupdate aws", prefixes: [], load: () => services },
  "system": { programs: "pkill killall killall5 fuser pm2 kill taskkill stop-process spps wmic tmux shutdown reboot poweroff halt restart-computer stop-computer systemctl loginctl init telinit launchctl wsl crontab schtasks unregister-scheduledtask remove-localuser remove-aduser remove-adgroup remove-adcomputer remove-adorganizationalunit remove-service clear-eventlog userdel deluser groupdel passwd sysadminctl dscl net reg sc remove-item ri remove-itemproperty defaults clear-recyclebin wevtutil service iptables ip6tables nft ufw netsh set-netfirewallprofile ip ifconfig ifdown nmcli disable-netadapter apt apt-get dnf yum zypper apk dpkg rpm pacman bcdedit efibootmgr nvram csrutil diskpart icacls cacls takeown", prefixes: [], load: () => system },
};

export const LAUNCHERS: string[] = [
  "pnpm|yarn|bun|php|python|py|node|tsx|ts-node|ruby|bash|sh|java|sail|ddev|lando|symfony|spring|cargo",
  "minikube|microk8s|k3s|k0s",
  "npm|pnpm|yarn|bun|go|deno|heroku|infisical|dotenvx|sail|docker|podman|devbox run",
  "heroku|infisical|dotenvx|devbox run npx|bunx",
  "heroku|infisical|dotenvx|devbox run bundle exec",
  "nix develop|shell -c|--command",
  "nix develop|shell -c|--command *",
  "yarn workspace *",
  "yarn workspace * run|exec",
  "dotnet tool run",
  "go tool",
  "ddev exec",
  "railway ssh"
];
