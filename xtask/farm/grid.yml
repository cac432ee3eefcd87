server: [!channel {address: "127.0.0.1:PORT", insecure-mode: true}]
connections: [!sql-connection &database {connection-string: "DATABASE"}]
storages: [!disk-storage &storage {path: "FOLDER"}]
caches: [!lru-action-cache &cache {storage: *storage, max-cached-refs: 10000, cache-failed-actions: false}]
schedulers:
  - !sql-scheduler &scheduler
    {sql: *database, storage: *storage, action-cache: *cache, bot-session-keepalive-timeout: 10}
instances:
  - name: ""
    services:
      - !action-cache {cache: *cache}
      - !execution {scheduler: *scheduler}
      - !cas {storage: *storage}
      - !bytestream {storage: *storage}
thread-pool-size: 50
