use redis::InfoDict;

use super::{Redis, wait_until};

const SLOTS: usize = 16_384;

/// Three primaries, and then a replica of each.
pub struct Cluster {
    pub nodes: Vec<Redis>,
}

impl Cluster {
    pub fn start(arguments: &[&str]) -> Option<Self> {
        let own = "--cluster-enabled yes --cluster-node-timeout 3000 --repl-diskless-sync-delay 0";
        let arguments = [&Vec::from_iter(own.split(' ')), arguments].concat();
        let cluster =
            Self { nodes: (0..6).map(|_| Redis::start(&arguments)).collect::<Option<_>>()? };
        let (nodes, (primaries, replicas)) = (&cluster.nodes, cluster.nodes.split_at(3));
        for (n, primary) in primaries.iter().enumerate() {
            let slots = (n * SLOTS / 3..(n + 1) * SLOTS / 3).map(|slot| format!(" {slot}"));
            primary.ask::<()>(&format!("CLUSTER ADDSLOTS{}", slots.collect::<String>()));
        }
        for (n, node) in nodes.iter().enumerate() {
            node.ask::<()>(&format!("CLUSTER SET-CONFIG-EPOCH {}", n + 1));
        }
        for (n, node) in nodes.iter().enumerate() {
            nodes[..n]
                .iter()
                .for_each(|it| node.ask(&format!("CLUSTER MEET 127.0.0.1 {}", it.port)));
        }
        let all_say = |command: &str, text: &str, times: usize| {
            nodes.iter().all(|node| node.ask::<String>(command).matches(text).count() == times)
        };
        wait_until(|| all_say("CLUSTER NODES", "master", 6));
        for (replica, primary) in replicas.iter().zip(primaries) {
            replica.ask::<()>(&format!("CLUSTER REPLICATE {}", id_of(primary)));
        }
        wait_until(|| all_say("CLUSTER INFO", "cluster_state:ok", 1));
        Some(cluster)
    }

    /// A primary with every slot, which has met no other node and so does not know its own address.
    pub fn of_one_node(arguments: &[&str]) -> Option<Redis> {
        let node = Redis::start(&[&["--cluster-enabled", "yes"], arguments].concat())?;
        let slots: String = (0..SLOTS).map(|slot| format!(" {slot}")).collect();
        node.ask::<()>(&format!("CLUSTER ADDSLOTS{slots}"));
        wait_until(|| node.ask::<String>("CLUSTER INFO").contains("cluster_state:ok"));
        Some(node)
    }

    pub fn url(&self) -> String {
        let hosts = self.nodes[..3].iter().map(|node| format!("127.0.0.1:{}", node.port));
        format!("redis+cluster://{}", Vec::from_iter(hosts).join(","))
    }

    /// Until every node knows of every replica, and each of those has its primary's data.
    pub fn wait_for_replicas(&self) {
        let knows_all =
            |node: &Redis| node.ask::<String>("CLUSTER NODES").matches("slave").count() == 3;
        let is_linked =
            |node: &Redis| node.ask::<String>("INFO replication").contains("link_status:up");
        wait_until(|| self.nodes.iter().all(knows_all) && self.nodes[3..].iter().all(is_linked));
    }

    /// Moving a slot between primaries has three steps: this, `move_keys` and `finish_moving`.
    pub fn begin_moving(&self, slot: usize, from: usize, to: usize) {
        let (from, to) = (&self.nodes[from], &self.nodes[to]);
        to.ask::<()>(&format!("CLUSTER SETSLOT {slot} IMPORTING {}", id_of(from)));
        from.ask::<()>(&format!("CLUSTER SETSLOT {slot} MIGRATING {}", id_of(to)));
    }

    pub fn move_keys(&self, slot: usize, from: usize, to: usize) {
        let (from, to) = (&self.nodes[from], &self.nodes[to]);
        for key in from.ask::<Vec<String>>(&format!("CLUSTER GETKEYSINSLOT {slot} 1000")) {
            from.ask::<()>(&format!("MIGRATE 127.0.0.1 {} {key} 0 5000", to.port));
        }
    }

    pub fn finish_moving(&self, slot: usize, from: usize, to: usize) {
        // A node that has not heard of the last move claims the slot with too low an epoch, and the
        // two then send its clients to each other for ever.
        let epoch = |node: usize| {
            self.nodes[node].ask::<InfoDict>("CLUSTER INFO").get::<u64>("cluster_current_epoch")
        };
        wait_until(|| epoch(to) >= epoch(from));
        for node in [to, from] {
            self.nodes[node]
                .ask::<()>(&format!("CLUSTER SETSLOT {slot} NODE {}", id_of(&self.nodes[to])));
        }
    }
}

fn id_of(node: &Redis) -> String {
    node.ask("CLUSTER MYID")
}
