//! The client, against a server that does what real ones only seldom do.

mod mock;

use std::sync::Arc;
use std::time::Duration;

use cuebake_remote::{Options, Remote};
use cuebake_runner::{Action, Farm, Input, Store};
use mock::{Mock, TOKEN, Trick};
use tonic::Code;

fn client_with(address: &str, token: &str, patience: u64) -> Remote {
    let headers = vec![format!("Authorization: {token}").parse().unwrap()];
    let patience = Duration::from_secs(patience);
    Remote::new(
        address.parse().unwrap(),
        Options { headers, platform: vec![], patience, jobs: 256 },
    )
}

fn client(address: &str) -> Remote {
    client_with(address, TOKEN, 60)
}

fn copying(bytes: &[u8]) -> Action {
    let inputs = [("in".into(), Input::Bytes(bytes.into()))].into();
    Action { words: vec!["cp".into()], inputs, outputs: vec!["out".into()], ..Action::default() }
}

impl Mock {
    fn calls(&self, wanted: &[&str]) -> Vec<&'static str> {
        self.0.lock().unwrap().calls.iter().copied().filter(|call| wanted.contains(call)).collect()
    }
}

#[test]
fn a_large_blob_is_streamed_and_only_if_the_server_lacks_it() {
    let (mock, large) =
        (Mock::default(), Vec::from_iter((0..5 << 20).map(|n: u32| (n / 999) as u8)));
    let address = mock.serve();
    for _ in 0..2 {
        assert!(client(&address).execute(&copying(&large)).unwrap().outputs["out"].bytes == large);
    }
    assert_eq!(mock.calls(&["stream up", "update"]), ["stream up", "update"]);
    assert_eq!(mock.calls(&["stream down"]).len(), 2);
    assert!(mock.0.lock().unwrap().bytes_received < large.len() + 1000);
}

#[test]
fn each_passing_fault_is_met_as_the_specification_asks() {
    for (tricks, calls) in [
        (vec![Trick::Refuse(Code::Unavailable)], "update execute execute"),
        (vec![Trick::Refuse(Code::ResourceExhausted)], "update execute execute"),
        (vec![Trick::LoseBlobs], "update execute update execute"),
        (vec![Trick::HangUp], "update execute wait"),
        (vec![Trick::HangUp, Trick::Refuse(Code::NotFound)], "update execute wait execute"),
    ] {
        let mock = Mock::default();
        mock.0.lock().unwrap().tricks = tricks.into();
        assert_eq!(
            client(&mock.serve()).execute(&copying(b"hi")).unwrap().outputs["out"].bytes,
            b"hi"
        );
        assert_eq!(mock.calls(&["update", "execute", "wait"]).join(" "), calls);
    }
}

#[test]
fn a_bad_action_is_not_retried_and_spares_the_others() {
    let mock = Mock::default();
    mock.0.lock().unwrap().tricks.push_back(Trick::Refuse(Code::InvalidArgument));
    let remote = client(&mock.serve());
    assert!(remote.execute(&copying(b"a")).is_err() && remote.execute(&copying(b"b")).is_ok());
    assert_eq!(mock.calls(&["execute"]).len(), 2);
}

#[test]
fn a_farm_that_finishes_nothing_is_given_up() {
    let mock = Mock::default();
    mock.0.lock().unwrap().tricks.push_back(Trick::Stall);
    let remote = client_with(&mock.serve(), TOKEN, 1);
    assert!(
        remote.execute(&copying(b"a")).unwrap_err().message.contains("finished nothing in 1 s")
    );
    assert!(!remote.is_there());
}

#[test]
fn files_that_were_not_asked_for_are_left_on_the_server() {
    let mock = Mock::default();
    mock.0.lock().unwrap().tricks.push_back(Trick::NameOtherFiles);
    let reply = client(&mock.serve()).execute(&copying(b"a")).unwrap();
    assert_eq!(Vec::from_iter(reply.outputs.keys()), ["out"]);
}

#[test]
fn hundreds_of_actions_are_under_way_at_once() {
    let mock = Mock::default();
    mock.0.lock().unwrap().quorum = Some(Arc::new(tokio::sync::Barrier::new(256)));
    let remote = &client(&mock.serve());
    std::thread::scope(|scope| {
        for n in 0..=255 {
            scope.spawn(move || {
                assert_eq!(remote.execute(&copying(&[n])).unwrap().outputs["out"].bytes, [n])
            });
        }
    });
}

#[test]
fn a_value_comes_back_whole_or_not_at_all() {
    let mock = Mock::default();
    let remote = client(&mock.serve());
    remote.put(&[1; 32], b"value").unwrap();
    assert_eq!([remote.get(&[1; 32]), remote.get(&[2; 32])], [Ok(Some(b"value".into())), Ok(None)]);
    mock.0.lock().unwrap().blobs.values_mut().for_each(|blob| blob[0] ^= 1);
    assert_eq!(remote.get(&[1; 32]), Ok(None));
}

#[test]
fn a_cache_that_refuses_writes_is_asked_once_and_still_read() {
    let mock = Mock::default();
    let remote = client(&mock.serve());
    remote.put(&[1; 32], b"value").unwrap();
    mock.0.lock().unwrap().is_read_only = true;
    assert!(remote.put(&[2; 32], b"a").is_err() && remote.put(&[3; 32], b"b").is_err());
    assert_eq!((mock.calls(&["put"]).len(), remote.get(&[1; 32])), (2, Ok(Some(b"value".into()))));
}

#[test]
fn a_credential_that_the_server_quotes_is_blotted_out() {
    let remote = client_with(&Mock::default().serve(), "Bearer swordfish", 60);
    assert_eq!(remote.get(&[1; 32]).unwrap_err().message, "cannot use this server: who is ***?");
}
