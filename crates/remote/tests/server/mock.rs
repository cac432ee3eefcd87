//! A server that copies an action's input `in` to its output `out`, and misbehaves on request.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};

use bazel_remote_apis::build::bazel::remote::execution::v2::*;
use bazel_remote_apis::google::{bytestream::*, longrunning, protobuf, rpc};
use prost::Message;
use sha2::{Digest as _, Sha256};
use tokio_stream::StreamExt;
use tonic::codegen::BoxStream;
use tonic::transport::server::{Server, TcpIncoming};
use tonic::{Code, Request, Response, Status, Streaming, async_trait};

pub const TOKEN: &str = "Bearer hunter2";
type Answer<T> = Result<Response<T>, Status>;

/// What the next call of `Execute` or `WaitExecution` does.
pub enum Trick {
    Refuse(Code),
    LoseBlobs,
    HangUp,
    Stall,
    NameOtherFiles,
}

#[derive(Default)]
pub struct State {
    pub blobs: HashMap<String, Vec<u8>>,
    pub results: HashMap<String, ActionResult>,
    pub tricks: VecDeque<Trick>,
    pub calls: Vec<&'static str>,
    pub bytes_received: usize,
    pub is_read_only: bool,
    /// No action ends until this many have come.
    pub quorum: Option<Arc<tokio::sync::Barrier>>,
}

#[derive(Clone, Default)]
pub struct Mock(pub Arc<Mutex<State>>);

impl Mock {
    /// Gives its address.
    pub fn serve(&self) -> String {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let bind = async { TcpIncoming::bind("127.0.0.1:0".parse().unwrap()).unwrap() };
        let incoming = runtime.block_on(bind).with_nodelay(Some(true));
        let address = format!("grpc://{}/main", incoming.local_addr().unwrap());
        let mock = || self.clone();
        let server = Server::builder()
            .max_concurrent_streams(100)
            .add_service(capabilities_server::CapabilitiesServer::new(mock()))
            .add_service(action_cache_server::ActionCacheServer::new(mock()))
            .add_service(content_addressable_storage_server::ContentAddressableStorageServer::new(
                mock(),
            ))
            .add_service(byte_stream_server::ByteStreamServer::new(mock()))
            .add_service(execution_server::ExecutionServer::new(mock()));
        std::thread::spawn(move || runtime.block_on(server.serve_with_incoming(incoming)));
        address
    }

    fn called(&self, name: &'static str) -> std::sync::MutexGuard<'_, State> {
        let mut state = self.0.lock().unwrap();
        state.calls.push(name);
        state
    }

    async fn operate(
        &self,
        call: &'static str,
        name: String,
    ) -> Answer<BoxStream<longrunning::Operation>> {
        let quorum = self.0.lock().unwrap().quorum.clone();
        if let Some(quorum) = quorum {
            quorum.wait().await;
        }
        let mut state = self.called(call);
        let trick = state.tricks.pop_front();
        let queued = tokio_stream::once(Ok(longrunning::Operation {
            name: name.clone(),
            ..Default::default()
        }));
        match trick {
            Some(Trick::Refuse(code)) => return Err(Status::new(code, "")),
            Some(Trick::HangUp) => return Ok(Response::new(Box::pin(queued))),
            Some(Trick::Stall) => {
                return Ok(Response::new(Box::pin(queued.chain(tokio_stream::pending()))));
            }
            Some(Trick::LoseBlobs) => state.blobs.clear(),
            _ => {}
        }
        let paths: &[&str] =
            if trick.is_some() { &["../out", "/etc/out", "out"] } else { &["out"] };
        let result = state.input_of(&name).map(|digest| {
            let file = |&path: &&str| OutputFile {
                path: path.into(),
                digest: Some(digest.clone()),
                ..Default::default()
            };
            ActionResult { output_files: paths.iter().map(file).collect(), ..Default::default() }
        });
        let missing = rpc::Status { code: Code::FailedPrecondition.into(), ..Default::default() };
        let response = ExecuteResponse {
            status: result.is_none().then_some(missing),
            result,
            ..Default::default()
        };
        let any = protobuf::Any { type_url: String::new(), value: response.encode_to_vec() };
        let result = Some(longrunning::operation::Result::Response(any));
        let done = longrunning::Operation { name, done: true, result, metadata: None };
        Ok(Response::new(Box::pin(queued.chain(tokio_stream::once(Ok(done))))))
    }
}

impl State {
    fn input_of(&self, action: &str) -> Option<Digest> {
        let action = Action::decode(&**self.blobs.get(action)?).unwrap();
        let root = Directory::decode(&**self.blobs.get(&action.input_root_digest?.hash)?).unwrap();
        let digest = root.files.into_iter().find(|file| file.name == "in")?.digest?;
        self.blobs.contains_key(&digest.hash).then_some(digest)
    }

    fn keep(&mut self, bytes: Vec<u8>) {
        self.bytes_received += bytes.len();
        self.blobs.insert(hex::encode(Sha256::digest(&bytes)), bytes);
    }
}

#[async_trait]
impl capabilities_server::Capabilities for Mock {
    async fn get_capabilities(
        &self,
        request: Request<GetCapabilitiesRequest>,
    ) -> Answer<ServerCapabilities> {
        let token = request.metadata().get("authorization").unwrap().to_str().unwrap();
        if token != TOKEN {
            return Err(Status::unauthenticated(format!("who is {}?", &token[7..])));
        }
        let execution = ExecutionCapabilities { exec_enabled: true, ..Default::default() };
        Ok(ServerCapabilities { execution_capabilities: Some(execution), ..Default::default() }
            .into())
    }
}

#[async_trait]
impl execution_server::Execution for Mock {
    type ExecuteStream = BoxStream<longrunning::Operation>;
    type WaitExecutionStream = Self::ExecuteStream;

    async fn execute(&self, request: Request<ExecuteRequest>) -> Answer<Self::ExecuteStream> {
        self.operate("execute", request.into_inner().action_digest.unwrap().hash).await
    }

    async fn wait_execution(
        &self,
        request: Request<WaitExecutionRequest>,
    ) -> Answer<Self::ExecuteStream> {
        self.operate("wait", request.into_inner().name).await
    }
}

#[async_trait]
impl action_cache_server::ActionCache for Mock {
    async fn get_action_result(
        &self,
        request: Request<GetActionResultRequest>,
    ) -> Answer<ActionResult> {
        let found = self
            .called("get")
            .results
            .get(&request.into_inner().action_digest.unwrap().hash)
            .cloned();
        found.map(Response::new).ok_or(Status::not_found(""))
    }

    async fn update_action_result(
        &self,
        request: Request<UpdateActionResultRequest>,
    ) -> Answer<ActionResult> {
        let (mut state, request) = (self.called("put"), request.into_inner());
        if state.is_read_only {
            return Err(Status::permission_denied("read only"));
        }
        state.results.insert(request.action_digest.unwrap().hash, request.action_result.unwrap());
        Ok(ActionResult::default().into())
    }
}

#[async_trait]
impl content_addressable_storage_server::ContentAddressableStorage for Mock {
    type GetTreeStream = BoxStream<GetTreeResponse>;
    type GetChunkMappingStream = BoxStream<GetChunkMappingResponse>;

    async fn find_missing_blobs(
        &self,
        request: Request<FindMissingBlobsRequest>,
    ) -> Answer<FindMissingBlobsResponse> {
        let (state, mut missing_blob_digests) =
            (self.called("find"), request.into_inner().blob_digests);
        missing_blob_digests.retain(|digest| !state.blobs.contains_key(&digest.hash));
        Ok(FindMissingBlobsResponse { missing_blob_digests }.into())
    }

    async fn batch_update_blobs(
        &self,
        request: Request<BatchUpdateBlobsRequest>,
    ) -> Answer<BatchUpdateBlobsResponse> {
        let mut state = self.called("update");
        request.into_inner().requests.into_iter().for_each(|it| state.keep(it.data));
        Ok(BatchUpdateBlobsResponse::default().into())
    }

    async fn batch_read_blobs(
        &self,
        request: Request<BatchReadBlobsRequest>,
    ) -> Answer<BatchReadBlobsResponse> {
        let data = self.called("read").blobs[&request.into_inner().digests[0].hash].clone();
        let responses = vec![batch_read_blobs_response::Response { data, ..Default::default() }];
        Ok(BatchReadBlobsResponse { responses }.into())
    }

    async fn get_tree(&self, _: Request<GetTreeRequest>) -> Answer<Self::GetTreeStream> {
        unimplemented!()
    }

    async fn split_blob(&self, _: Request<SplitBlobRequest>) -> Answer<SplitBlobResponse> {
        unimplemented!()
    }

    async fn splice_blob(&self, _: Request<SpliceBlobRequest>) -> Answer<SpliceBlobResponse> {
        unimplemented!()
    }

    async fn get_chunk_mapping(
        &self,
        _: Request<GetChunkMappingRequest>,
    ) -> Answer<Self::GetChunkMappingStream> {
        unimplemented!()
    }

    async fn register_chunk_mapping(
        &self,
        _: Request<Streaming<RegisterChunkMappingRequest>>,
    ) -> Answer<RegisterChunkMappingResponse> {
        unimplemented!()
    }
}

#[async_trait]
impl byte_stream_server::ByteStream for Mock {
    type ReadStream = BoxStream<ReadResponse>;

    async fn read(&self, request: Request<ReadRequest>) -> Answer<Self::ReadStream> {
        let name = request.into_inner().resource_name;
        let hash = &name.strip_prefix("main/blobs/").unwrap()[..64];
        let state = self.called("stream down");
        let pieces =
            state.blobs[hash].chunks(1 << 20).map(|it| Ok(ReadResponse { data: it.into() }));
        Ok(Response::new(Box::pin(tokio_stream::iter(Vec::from_iter(pieces)))))
    }

    async fn write(&self, request: Request<Streaming<WriteRequest>>) -> Answer<WriteResponse> {
        let (mut stream, mut bytes, mut is_finished) = (request.into_inner(), Vec::new(), false);
        while let Some(piece) = stream.message().await? {
            assert!(piece.resource_name.starts_with("main/uploads/") && !is_finished);
            assert_eq!(piece.write_offset, bytes.len() as i64);
            is_finished = piece.finish_write;
            bytes.extend(piece.data);
        }
        let committed_size = if is_finished { bytes.len() as i64 } else { 0 };
        self.called("stream up").keep(bytes);
        Ok(WriteResponse { committed_size }.into())
    }

    async fn query_write_status(
        &self,
        _: Request<QueryWriteStatusRequest>,
    ) -> Answer<QueryWriteStatusResponse> {
        unimplemented!()
    }
}
