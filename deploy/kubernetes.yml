# Two replicas and their Service. NOT RUN ON A CLUSTER: docs/deployment.md says what is checked.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: titlebout
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels: {app: titlebout}
  template:
    metadata:
      labels: {app: titlebout}
    spec:
      automountServiceAccountToken: false
      # Longer than the drain and the grace together.
      terminationGracePeriodSeconds: 30
      containers:
        - name: titlebout
          # Push the Dockerfile's image to your own registry, and name it here.
          image: registry.example/titlebout
          env:
            # Calls keep arriving until every node has heard that the pod is leaving.
            - {name: TITLEBOUT_DRAIN_SECONDS, value: "5"}
            - {name: TITLEBOUT_GRACE_SECONDS, value: "20"}
            # Keep this above the idle timeout of your ingress.
            - {name: TITLEBOUT_KEEP_ALIVE_SECONDS, value: "75"}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 9464}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          # A lone worker has no supervisor to replace it when it hangs.
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        - {name: scratch, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: titlebout
spec:
  selector: {app: titlebout}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c}
    - {name: http, port: 8080, targetPort: http}
