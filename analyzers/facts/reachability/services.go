package reachability

import (
	"cmp"
	"slices"

	"tass/classfile"
	"tass/classfile/archive"
	"tass/classfile/graph"
	"tass/classfile/summary"
)

// ServiceFile is a file in an archive's META-INF/services.
type ServiceFile struct {
	archive.Service
	Archive *archive.Archive
}

// serviceTracker defers the providers of a service until reachable code requests it.
type serviceTracker struct {
	pendingServices []pendingService
	// requests has the first occurrence of each.
	requests          map[serviceRequest]*edge
	usesServiceLoader bool
}

type pendingService struct {
	ServiceFile
	// isRoot means that a root declares the providers, which are then reachable without a request.
	isRoot bool
}

func (w *walker) readServices() {
	w.requests = map[serviceRequest]*edge{}
	w.serviceEvents = map[serviceRequest][]Event{}
	addServices := func(a *archive.Archive, isRoot bool) {
		for _, service := range w.Graph.ClassPath.Layer.ReadServices(a) {
			w.Services = append(w.Services, ServiceFile{service, a})
			w.pendingServices = append(w.pendingServices, pendingService{ServiceFile{service, a}, isRoot})
		}
	}
	for _, a := range w.Graph.ClassPath.Inputs {
		addServices(a.Archive, !w.hasEntryPoints)
	}
	for _, a := range w.Graph.ClassPath.Libraries {
		addServices(a, false)
	}
}

// serviceRequest is a reference that may load services: the literal of a class, or a static call into a
// package of the platform.
type serviceRequest struct{ class, platformPackage string }

func findServiceRequest(l *graph.Link) (_ serviceRequest, found bool) {
	if l.Use == summary.InvokeStatic && l.Owner.Origin == graph.Platform {
		return serviceRequest{platformPackage: l.Owner.GetPackage()}, true
	}
	if l.Use == summary.RefClassConstant {
		return serviceRequest{class: l.Owner.Name}, true
	}
	return serviceRequest{}, false
}

func (w *walker) recordServiceUse(l *graph.Link, from *edge) {
	if request, found := findServiceRequest(l); found {
		w.requests[request] = cmp.Or(w.requests[request], from)
		w.usesServiceLoader = w.usesServiceLoader ||
			l.Use == summary.InvokeStatic && l.Owner.Name == "java/util/ServiceLoader"
	}
}

// ListServiceEvents returns the events of instantiating the providers of the services that l may load.
func (s *Scope) ListServiceEvents(l *graph.Link) []Event {
	if request, found := findServiceRequest(l); found {
		return s.serviceEvents[request]
	}
	return nil
}

func (w *walker) visitRequestedServices() {
	w.pendingServices = slices.DeleteFunc(w.pendingServices, func(service pendingService) bool {
		literal := serviceRequest{class: service.Interface}
		platformCall := serviceRequest{platformPackage: classfile.GetPackage(service.Interface)}
		from := w.requests[platformCall]
		if w.usesServiceLoader && w.requests[literal] != nil {
			from = w.requests[literal]
		} else if service.isRoot {
			from = entryEdge
		}
		if from == nil {
			return false
		}
		w.RequestedServices = append(w.RequestedServices, service.ServiceFile)
		if service.Err != nil {
			w.UnreadableServices = append(w.UnreadableServices, service.ServiceFile)
		}
		for _, name := range service.Providers {
			c := w.Graph.LoadClass(name)
			w.instantiated[c] = true
			w.isDiscovered[c] = true
			if w.Graph.ClassPath.HasLibraries() || w.hasEntryPoints {
				w.instantiateReflectively(c, from)
			}
			for _, request := range []serviceRequest{literal, platformCall} {
				w.serviceEvents[request] = append(w.serviceEvents[request], listConstructionEvents(c)...)
			}
		}
		return true
	})
}
